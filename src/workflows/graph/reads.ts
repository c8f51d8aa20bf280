import type { AnyNode } from 'acorn';
import type { JsonValue } from '../../base/json/value';
import { chainOf, snippetsOf } from '../expression/syntax';
import { stringsIn } from '../values';

/** One place where an expression or code reads an item. */
export interface Read {
	/** The node that it names. Without one, it reads the incoming item. */
	node?: string;
	/** Keys joined by dots, such as `gate.call.args`. Empty for the whole item. */
	path: string;
}

const QUOTED = String.raw`(?:'(?:[^'\\]|\\.){1,200}'|"(?:[^"\\]|\\.){1,200}"|\`[^\`]{1,200}\`)`;
const NAMED = String.raw`(?:(?:\$|\$items|\b_)\(\s*|[$_]node\[)(?<node>${QUOTED})[^)\]]{0,20}[)\]]|\$node\.(?<bare>\w+)`;
const PICK = String.raw`\??\.(?:item\b|(?:first|last|all|itemMatching|pairedItem)\([^()]{0,40}\))|\[[^\]'"]{1,20}\]`;
const JSON_KEY = String.raw`\??\.json\b|\[['"]json['"]\]`;
const KEYS = String.raw`(?:\??\.[\p{L}\w]{1,100}(?![\p{L}\w(])|(?:\?\.)?\[${QUOTED}\]){0,6}`;
const READ = new RegExp(
	`(?:(?:${NAMED})(?:${PICK}){0,2}(?:${JSON_KEY})?|\\$json\\b|\\b_json\\b|(?<=[)\\]]|item)(?:${JSON_KEY})|\\.json(?=[.?[]))(?<keys>${KEYS})`.replaceAll(
		'\\`',
		'`',
	),
	'gu',
);
/** What `$('Node')` tells of the node, rather than of its items. */
const ABOUT_THE_NODE = /^(?:isExecuted|params|parameter|context|runIndex)\b/;
/** Ways to get at items that show neither a node's name nor a field. */
const UNFOLLOWED =
	/\$(?:data|thisItem|evaluateExpression)\b|\$items\(\)|\$(?:\(|node\[)\s{0,20}[\w$]|\$input\.(?:all|first|last)\(\)(?!\??\.(?:json|length|binary)|\[)/;

/** The reads in a parameter's expressions. The SQL nodes evaluate `{{ }}` without a leading `=` too. */
export function readsIn(parameter: JsonValue | undefined): Read[] {
	return stringsIn(parameter)
		.filter((text) => text.includes('{{'))
		.flatMap(readsInCode);
}

/** The reads in the code of an expression or of a Code node. */
export function readsInCode(text: string): Read[] {
	const reads = Array.from(text.matchAll(READ), ({ groups = {} }) => ({
		node: groups.node?.slice(1, -1).replace(/\\(.)/g, '$1') ?? groups.bare,
		path: groups.keys.match(/[^.?[\]'"`]+/g)?.join('.') ?? '',
	})).filter(({ node, path }) => node === undefined || !ABOUT_THE_NODE.test(path));
	return UNFOLLOWED.test(text) ? [...reads, { path: '' }] : reads;
}

/** The syntax of the code between `{{ }}`, if it is a single expression. */
export function syntaxOf(code: string): AnyNode | undefined {
	const tree = snippetsOf(`{{${code}}}`)?.[0].tree;
	const [only, ...more] = tree?.type === 'Program' ? tree.body : [];
	return only?.type === 'ExpressionStatement' && more.length === 0 ? only.expression : undefined;
}

/** The read that some code consists of, if it does nothing to the value. */
export function loneRead(code: string): Read | undefined {
	const syntax = syntaxOf(code);
	return syntax && chainOf(syntax) && readsInCode(code)[0];
}

/** Whether a read takes the value at `path`, or a part of it. */
export function isWithin(read: Read, path: string): boolean {
	return `${read.path}.`.startsWith(`${path}.`);
}

/** As `isWithin`, or it takes something that holds that value. */
export function touches(read: Read, path: string): boolean {
	return read.path === '' || isWithin(read, path) || path.startsWith(`${read.path}.`);
}
