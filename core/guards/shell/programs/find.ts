import { unescapeGlob } from '../../path/name';
import primaries from '../data/find.json';
import type { Context, Result } from '../facts/context';
import { access, fullPaths, inFolder } from '../facts/files';
import { GAP, UNKNOWN, baseName, hasChoice, oneOf, type Value, type Word } from '../facts/value';
import { isDoubtful } from './options';
import { found } from './output';
import { byName } from './specs';
import { fillIn } from './tails';

interface Primary {
	/** How many words follow it. */
	takes: number;
	role?: string;
}
const PRIMARIES = byName<Primary>(primaries);

interface Search {
	starts: Word[];
	/** The patterns for names that it looks for. */
	names: Value[];
	roles: Set<string | undefined>;
	commands: Array<{ words: Word[]; inPlace: boolean }>;
}

/** Follows find, whose arguments are an expression of their own. */
export function runFind(args: Word[], context: Context): Result {
	const { starts, names, roles, commands } = parseSearch(args, context);
	const folders = roles.has('list') ? [{ text: '-files0-from', value: UNKNOWN }] : starts;
	const files = found(
		folders.map(({ value }) => value),
		names,
	);
	for (const folder of folders) access(folder, 'name', false, context);

	const deletes =
		roles.has('delete') || commands.some(({ words }) => baseName(words[0].value) === 'rm');
	const text = folders.map((folder) => folder.text).join(' ') || '.';
	if (deletes && !roles.has('filter') && !roles.has('name'))
		context.hazard('forced-delete', `find ${text}`);
	if (roles.has('delete')) access({ text, value: files }, 'remove', false, context);
	for (const { words, inPlace } of commands) {
		context.apart(() => {
			// `{}` keeps its full path, so that it is judged by where it is.
			const filled = fillIn(words, '{}', inPlace ? pinned(files, context) : files);
			if (inPlace) context.scope = inFolder(files, context.scope);
			context.run(filled, undefined);
		});
	}
	return { output: roles.has('format') || commands.length > 0 ? UNKNOWN : files };
}

function pinned(files: Value, context: Context): Value {
	return oneOf(fullPaths(files, context.scope));
}

function parseSearch(args: Word[], context: Context): Search {
	const search: Search = { starts: [], names: [], roles: new Set(), commands: [] };
	let inExpression = false;
	for (let at = 0; at < args.length; ) {
		const word = args[at++];
		if (isDoubtful(word)) context.unknown('option', word.text);
		const { takes, role } = PRIMARIES.get(
			word.value.replace(/^-newer[aBcm][aBcmt]$/, '-newer'),
		) ?? { takes: 0 };
		const values = args.slice(at, (at += takes));
		for (const value of values) if (value.splits) context.unknown('option', value.text);
		search.roles.add(role);
		if (role === 'start') search.starts.push(...values);
		else if (role === 'write' && values[0]) access(values[0], 'write', false, context);
		else if (role === 'list' && values[0]) access(values[0], 'read', false, context);
		else if (role === 'name' && values[0] && !isNegated(args, at - 2))
			search.names.push(patternOf(values[0]));
		else if (role === 'exec' || role === 'execdir') {
			const end = endOfCommand(args, at, context);
			if (end > at)
				search.commands.push({ words: args.slice(at, end), inPlace: role === 'execdir' });
			at = end + 1;
		} else if (!inExpression && !/^[-(!]/.test(word.value)) search.starts.push(word);
		inExpression ||= /^(?:-[a-z]{2}|[(!]$)/.test(word.value);
	}
	return search;
}

function isNegated(args: Word[], at: number): boolean {
	return ['!', '-not'].includes(args[at - 1]?.value) || args[at + 2]?.value === '-prune';
}

/** find, unlike the shell, takes a quoted wildcard for a wildcard. */
function patternOf({ value }: Word): Value {
	return GAP.test(value) || hasChoice(value)
		? '*'
		: baseName(unescapeGlob(value)).replace(/\s/g, '?');
}

function endOfCommand(args: Word[], start: number, context: Context): number {
	for (let at = start; at < args.length; at++) {
		const { value, splits, text } = args[at];
		if (value === ';' || (value === '+' && unescapeGlob(args[at - 1].value) === '{}')) return at;
		// An unknown word may be the `;` that ends the command, and what follows is then find's.
		const mayEnd = GAP.test(value.charAt(0)) || hasChoice(value);
		if (splits || (mayEnd && args[at + 1]?.value.startsWith('-'))) context.unknown('option', text);
	}
	return args.length;
}
