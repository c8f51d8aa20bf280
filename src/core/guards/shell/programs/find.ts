import { unescapeGlob } from '../../path/name';
import primaries from '../data/find.json';
import { together, type Context, type Result } from '../facts/context';
import { access, fullPaths, inFolder } from '../facts/files';
import { GAP, UNKNOWN, baseName, hasChoice, oneOf, type Value, type Word } from '../facts/value';
import { isDoubtful } from './options';
import { foundFiles } from './output';
import { byName } from './specs';
import { fillIn } from './xargs';

interface Primary {
	/** How many words follow it. */
	takes: number;
	role?: string;
}
const PRIMARIES = byName<Primary>(primaries);

const ACTS = /^-(?:delete|exec|ok|fls|fprint|files0)/;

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
	const files = foundFiles(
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
	const outputs = commands.map(({ words, inPlace }) =>
		context.apart(() => {
			const filled = fillIn(words, '{}', inPlace ? oneOf(fullPaths(files, context.scope)) : files);
			if (inPlace) context.scope = inFolder(files, context.scope);
			return context.run(filled, UNKNOWN).output;
		}),
	);
	if (roles.has('print') || commands.length === 0) outputs.push(files);
	return roles.has('format') || roles.has('execdir') ? { output: UNKNOWN } : together(outputs);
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
			// With `+`, the last word stands for several files.
			const words = args.slice(at, end);
			if (args[end]?.value === '+') words.push({ ...words.pop()!, globs: true });
			if (end > at) search.commands.push({ words, inPlace: role === 'execdir' });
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
	// An unknown word may be the `;` that ends the command, and what follows is then find's.
	let mayHaveEnded: Word | undefined;
	for (let at = start; at < args.length; at++) {
		const word = args[at];
		const { value, splits } = word;
		if (value === ';' || (value === '+' && unescapeGlob(args[at - 1].value) === '{}')) return at;
		if (splits || (mayHaveEnded && (ACTS.test(value) || isDoubtful(word)))) {
			context.unknown('option', (mayHaveEnded ?? word).text);
		}
		if (GAP.test(value.charAt(0)) || (hasChoice(value) && value.includes(';'))) mayHaveEnded = word;
	}
	return args.length;
}
