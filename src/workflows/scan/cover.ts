import { parsePath } from '../../base/json/path';
import type { JsonObject } from '../../base/json/value';
import { roleOfGuard } from '../../core/guards/roles';
import { slotsOf, type Choice } from '../graph/choices';
import { listOf, objectOf, parameterText, stringsIn } from '../values';

/** The keys without which a guard lets the model choose nearly anything. */
const LIMITING_KEYS = new Map([
	['email', ['domains', 'addresses']],
	['url', ['hosts']],
	['path', ['roots']],
	['shell', ['programs']],
	['text', ['oneOf', 'allow']],
	['number', ['min', 'max']],
]);

/** Whether a guard keeps a value to a list or a range. For a read, public hosts are limit enough. */
function limits(guard: JsonObject, onlyReads: boolean): boolean {
	const kind = parameterText(guard.kind);
	if (kind === 'anyOf')
		return listOf(guard.guards).every((one) => limits(objectOf(one), onlyReads));
	if (kind === 'sql' || (kind === 'url' && onlyReads && guard.allowPrivate !== true)) return true;
	return (LIMITING_KEYS.get(kind) ?? []).some(
		(key) =>
			guard[key] !== undefined && !stringsIn(guard[key]).some((one) => one === '*' || one === '/'),
	);
}

/** `parts` are a policy and those of its entries that apply. */
export function guardsIn(parts: JsonObject[]): JsonObject[] {
	return parts.flatMap((part) => listOf(part.guards)).map(objectOf);
}

/** Whether a guard with no argument limits a parameter by its role. */
export function coversRole(
	parts: JsonObject[],
	{ role, isEmail }: Choice,
	onlyReads: boolean,
): boolean {
	if (role === 'recipient' && !isEmail) return false;
	const isFor = (guard: JsonObject): boolean =>
		guard.kind === 'anyOf'
			? listOf(guard.guards).map(objectOf).every(isFor)
			: guard.argument === undefined && roleOfGuard({ kind: parameterText(guard.kind) }) === role;
	return guardsIn(parts).some((guard) => isFor(guard) && limits(guard, onlyReads));
}

/** Whether each argument that goes into a parameter is limited, or is a number. */
export function coversSlots(parts: JsonObject[], choice: Choice, onlyReads: boolean): boolean {
	const isCovered = (argument: string) => coversArgument(parts, argument, onlyReads);
	return slotsOf(choice)
		.filter(({ chosen, sole }) => chosen && sole !== 'other')
		.every((slot) => slot.arguments.length > 0 && slot.arguments.every(isCovered));
}

/** Whether a guard, a schema, a rule or the evidence limits this argument. */
export function coversArgument(parts: JsonObject[], argument: string, onlyReads: boolean): boolean {
	const wanted = keysOf(argument);
	const names = (path: unknown) => {
		const keys = typeof path === 'string' ? keysOf(path) : [];
		return keys.length > 0 && keys.every((key, index) => key === (wanted[index] ?? key));
	};
	const isNamed = (guard: JsonObject): boolean =>
		names(guard.argument) || listOf(guard.guards).map(objectOf).some(isNamed);
	if (guardsIn(parts).some((guard) => isNamed(guard) && limits(guard, onlyReads))) return true;

	return parts.some(({ schema, evidence, rules }) => {
		const property = wanted.reduce(
			(outer, key) => objectOf(objectOf(outer.properties)[key]),
			objectOf(schema),
		);
		const { grounded, requires } = objectOf(evidence);
		const conditions = listOf(rules).map((rule) => parameterText(objectOf(rule).require));
		return (
			['enum', 'const', 'pattern'].some((key) => key in property) ||
			stringsIn([grounded ?? null, requires ?? null]).some(names) ||
			conditions.some((text) =>
				(text.match(/(?<=\bargs\.)[\w.]+/g) ?? []).some((path) => names(path.split('.')[0])),
			)
		);
	});
}

/** The keys of a path, without its indexes. */
export function keysOf(path: string): string[] {
	return (parsePath(path) ?? [])
		.filter((step) => typeof step === 'string')
		.filter((key) => !/^\d+$/.test(key));
}
