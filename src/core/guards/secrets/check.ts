import type { Finding } from '../../../base/finding';
import { joinPath } from '../../../base/json/path';
import { isObject, type JsonValue } from '../../../base/json/value';
import { excerpt } from '../../../base/text';
import { cardSizedDigits, findSecrets } from '../../../base/secrets/find';
import { reasons } from './reasons';

const MAX_FINDINGS = 20;

/** Looks at every key, text and number in a value. */
export function checkSecrets(root: JsonValue): Finding[] {
	const findings: Finding[] = [];
	const steps: Array<string | number> = [];

	const inspect = (text: string, key: string) => {
		let previous: string | undefined;
		for (const { name, isCard, redactOnly } of findSecrets(text, key)) {
			if (redactOnly || name === previous || findings.length === MAX_FINDINGS) continue;
			previous = name;
			const code = isCard ? 'secrets.card-number' : 'secrets.credential';
			const message = `The value holds what looks like ${name}. Keep it out of the agent's reach.`;
			findings.push(
				reasons.finding(code, message, steps.length > 0 ? { path: pathOf(steps) } : {}),
			);
		}
	};
	const enter = (step: string | number, value: JsonValue, key: string) => {
		steps.push(step);
		if (typeof step === 'string') inspect(step, '');
		visit(value, key);
		steps.pop();
	};
	const visit = (value: JsonValue, key: string) => {
		if (typeof value === 'string') inspect(value, key);
		else if (typeof value === 'number') inspect(cardSizedDigits(value), key);
		else if (Array.isArray(value)) value.forEach((element, index) => enter(index, element, key));
		else if (isObject(value)) for (const name of Object.keys(value)) enter(name, value[name], name);
	};

	visit(root, '');
	return findings;
}

/** A key can be the secret, and a path is shown to people. */
function pathOf(steps: Array<string | number>): string {
	return steps.reduce<string>(
		(path, step) => joinPath(path, typeof step === 'string' ? excerpt(step, 80) : step),
		'',
	);
}
