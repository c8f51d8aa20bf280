import type { Finding } from '../../../base/finding';
import type { JsonValue } from '../../../base/json/value';
import { findSecrets } from '../../../base/secrets/find';
import { eachText } from '../texts';
import { reasons } from './reasons';

const MAX_FINDINGS = 20;

/** Looks at every key, text and number in a value. */
export function checkSecrets(root: JsonValue): Finding[] {
	const findings: Finding[] = [];
	eachText(root, (text, key, _steps, path) => {
		let previous: string | undefined;
		for (const { name, isCard, redactOnly } of findSecrets(text, key)) {
			if (redactOnly || name === previous || findings.length === MAX_FINDINGS) continue;
			previous = name;
			const code = isCard ? 'secrets.card-number' : 'secrets.credential';
			const message = `The value holds what looks like ${name}. Keep it out of the agent's reach.`;
			findings.push(reasons.finding(code, message, { path: path() }));
		}
	});
	return findings;
}
