import type { Finding } from '../../../base/finding';
import { quote } from '../../../base/text';
import type { GuardCheck, Host } from '../kind';
import { confineTo } from './folders';
import { bracketedNames } from './literal-names';
import { RELATIVE, formatLocation, isAbsolute, parsePathEntry, type Location } from './location';
import { RESTRICTIONS, offLimits } from './off-limits';
import { readingsOf } from './readings';
import { reasons } from './reasons';

const CODES = {
	protected: 'path.protected',
	denied: 'path.denied',
	secret: 'path.secret-file',
} as const;

export function pathCheck(roots?: string[], deny?: string[]): GuardCheck<string | string[]> {
	const restrictionOf = offLimits(deny);
	const escapeOf = roots && confineTo(roots);
	const literalNames = bracketedNames(roots ?? []);
	const takesRelative = roots?.some((root) => parsePathEntry(root).anchor === RELATIVE);

	function outside(text: string, escape: Location): Finding {
		if (escape.anchor === RELATIVE && !takesRelative) {
			const fix = 'Have the agent send full paths, or add a relative root such as "."';
			return reasons.finding('path.relative', `${quote(text)} is relative. ${fix}.`);
		}
		const place = formatLocation(escape);
		const leads = isAbsolute(escape) && place !== text ? ` leads to ${quote(place)}, which` : '';
		return reasons.finding('path.outside', `${quote(text)}${leads} is in none of the roots.`);
	}

	function check(text: string, host: Host): Finding[] {
		const readings = readingsOf(text, literalNames);
		if ('fault' in readings) {
			return [reasons.finding('path.invalid', `The path ${quote(text)} ${readings.fault}.`)];
		}
		const restrictions = new Set(
			readings.flatMap((one) => restrictionOf(one, 'content', host) ?? []),
		);
		const findings = [...restrictions].map((restriction) =>
			reasons.finding(CODES[restriction], `${quote(text)} ${RESTRICTIONS[restriction]}.`),
		);
		const escape = readings.map((one) => escapeOf?.(one, host)).find(Boolean);
		return escape ? [...findings, outside(text, escape)] : findings;
	}

	return (value, host) =>
		typeof value === 'string' ? check(value, host) : value.flatMap((text) => check(text, host));
}
