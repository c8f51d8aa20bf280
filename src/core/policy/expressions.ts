import { isObject, type JsonObject } from '../../base/json/value';
import { messageOf, nearest, quote } from '../../base/text';
import type { Expectation } from '../rules/check';
import type { Expression } from '../rules/facts';
import { PolicyError, type PolicyMistake } from './error';
import type { Comparison } from './evidence';
import type { PolicyDocument, ToolEntry } from './schema';

/** An expression, and the key of the policy at which it stands. */
interface Site extends Expectation {
	key: string;
	source: string;
}

/**
 * A `compare` entry as CEL, over the values `found` in a result and the `other` side.
 * Among several values, `==` needs one to match, and every other operator all.
 */
export function comparisonText(op: Comparison['op']): string {
	if (op === '==') return 'other in found';
	if (op === '!=') return '!(other in found)';
	// Unlike `all` alone, `map` passes over no value that cannot be put in order.
	return `!(false in found.map(one, one ${op} other))`;
}

/** Every expression of a policy, by its text. CEL is loaded only if there is one. */
export async function compileExpressions(document: PolicyDocument) {
	const sites = [
		...sitesOf(document, ''),
		...document.tools.flatMap((entry, index) => sitesOf(entry, `tools[${index}].`)),
	];
	const compiled = new Map<string, Expression>();
	if (sites.length === 0) return compiled;
	const { compileExpression } = await import('../rules/compile');
	const mistakes: PolicyMistake[] = [];
	for (const { key, source, ...expected } of sites) {
		try {
			compiled.set(source, compileExpression(source, expected));
		} catch (error) {
			mistakes.push({ key, message: messageOf(error) });
		}
	}
	if (mistakes.length > 0) throw new PolicyError(mistakes);
	return compiled;
}

/** The expressions that the author wrote in a tool's entry, or for every tool. */
export function writtenIn(owner: PolicyDocument | ToolEntry): Site[] {
	const limits = 'limits' in owner ? owner.limits : [];
	const lists = Object.entries({ rules: owner.rules, guards: owner.guards, limits });
	return lists.flatMap(([list, entries]) =>
		entries.flatMap((entry, index) =>
			['when', 'require', ...(list === 'limits' ? ['max'] : [])].flatMap((field): Site[] => {
				const source: unknown = Reflect.get(entry, field);
				if (typeof source !== 'string') return [];
				const gives = field === 'max' ? 'number' : 'bool';
				return [{ key: `${list}[${index}].${field}`, source, gives }];
			}),
		),
	);
}

function sitesOf(owner: PolicyDocument | ToolEntry, prefix: string): Site[] {
	const entry = 'limits' in owner ? owner : undefined;
	const objectToArgument = (name: string) => objectionOf(entry?.schema, name);
	const compared = entry?.evidence?.requires?.flatMap(({ compare = [] }) => compare) ?? [];
	return [
		...writtenIn(owner).map((site) => ({ ...site, key: prefix + site.key, objectToArgument })),
		...compared.map(({ op }): Site => {
			const [key, source] = [`${prefix}evidence`, comparisonText(op)];
			return { key, source, gives: 'bool', locals: ['found', 'other'] };
		}),
	];
}

/**
 * Why an expression may not read the argument `name`, if it may not. A schema may name only some
 * arguments, so an open one refuses only what looks like a typo.
 */
function objectionOf(schema: JsonObject | undefined, name: string): string | undefined {
	if (!isObject(schema?.properties) || Object.hasOwn(schema.properties, name)) return undefined;
	const known = Object.keys(schema.properties);
	const near = nearest(name, known);
	const isClosed = schema.additionalProperties === false && !schema.patternProperties;
	if (!isClosed && !(near && name.length > 4 && !schema.additionalProperties)) return undefined;
	const fix = near
		? `Did you mean ${quote(near)}? If not, add it there`
		: `Use ${known.join(', ')}`;
	return `the tool's schema has no argument ${quote(name)}. ${fix}`;
}
