import { guardKind } from '../../core/guards/registry';
import type { GuardEntry } from '../../core/guards/schema';
import type { PolicyMistake } from '../../core/policy/error';
import type { Policy } from '../../core/policy/policy';

/** The other kinds refuse something even with nothing filled in, such as a write or a secret file. */
const NEED_A_FIELD = ['email', 'number', 'text'];

/** The guards that let every well-formed value through, because none of their fields is set. */
export function emptyGuards({ document }: Policy, inFields: boolean): PolicyMistake[] {
	const check = (guards: GuardEntry[], prefix: string): PolicyMistake[] =>
		guards.flatMap((guard, index) => {
			if (guard.guards) return check(guard.guards, `${prefix}guards[${index}].`);
			if (!NEED_A_FIELD.includes(guard.kind)) return [];
			const fields = Object.entries(guardKind(guard.kind).fields);
			if (fields.some(([key]) => guard[key] !== undefined)) return [];
			const names = fields.map(([key, { label }]) => (inFields ? label : `"${key}"`));
			const message = `It has nothing to check by, so every value passes. Fill in ${names.join(' or ')}.`;
			return { key: `${prefix}guards[${index}]`, message };
		});
	return [
		...check(document.guards, ''),
		...document.tools.flatMap(({ guards }, index) => check(guards, `tools[${index}].`)),
	];
}
