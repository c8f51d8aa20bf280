import { SOMEWHERE, parseLocation, type Location } from '../../path/location';
import { globReadings } from '../../path/readings';
import system from '../data/system.json';
import type { Context } from './context';
import { FOLDER, lookUp, withValue, type VariableScope } from './scope';
import type { Access } from './types';
import { BELOW, GAP, START, UNKNOWN, alternatives, oneOf, type Value, type Word } from './value';

/** What a process substitution stands for. */
export const PIPE = '/dev/fd/63';
const SINKS = new Set([...system.sinks, PIPE]);
const SOURCES = new Set([...system.sources, ...SINKS]);
export const CLIMBS = /(?:^|\/)\.\.(?:\/|$)/;
const MOST_FOLDERS = 32;
const LONGEST_PATH = 8192;

/** The paths that a value can name, from the root or from where the command starts. */
export function fullPaths(value: Value, scope: VariableScope): Value[] {
	return alternatives(value).flatMap((path) =>
		/^[/~]/.test(path) || path.startsWith(START) || GAP.test(path.charAt(0))
			? path
			: alternatives(lookUp(scope, FOLDER)).map((folder) => `${folder}/${path}`),
	);
}

export function inFolder(value: Value, scope: VariableScope): VariableScope {
	const folders = fullPaths(value, scope);
	return withValue(scope, FOLDER, folders.length > MOST_FOLDERS ? UNKNOWN : oneOf(folders));
}

/** Records that the command uses the file that a word names. */
export function access(
	word: Word,
	action: Access['action'],
	tree: boolean,
	context: Context,
): void {
	if (word.value === '') return;
	// A long argument is a message or a body. No system opens a path of that length.
	const isProse = word.value.length > LONGEST_PATH && /\s/.test(word.value) && !word.splits;
	if (action === 'read' && isProse) return;
	for (const path of fullPaths(word.value, context.scope)) {
		context.spend(2 + path.length / 16);
		if (action !== 'remove' && (action === 'write' ? SINKS : SOURCES).has(path)) continue;
		const glob = fromStart(path);
		const climbsLink = context.hasLinked && CLIMBS.test(glob);
		if (action !== 'name' && (GAP.test(glob) || word.splits || climbsLink || /^~[^/]/.test(glob))) {
			context.unknown(action === 'read' ? 'read' : 'write', word.text);
		}
		const [top, ...below] = glob.split(BELOW);
		const record = (text: Value, isTree: boolean) => {
			for (const location of locate(text)) {
				context.facts.accesses.push({ action, tree: isTree, location, part: word.text });
			}
		};
		if (below.length > 0) record(top, true);
		if (below.join('') !== '' || below.length === 0) record(top + below.join(''), tree);
	}
}

function fromStart(path: Value): Value {
	const [first, second = '/'] = path;
	const glob = first === START && (second === '/' || second === BELOW) ? `.${path.slice(1)}` : path;
	return glob.replaceAll(START, UNKNOWN);
}

/** What is known around a gap still counts: `~/.ssh/$key` and `$app/.env` are secret files. */
function locate(glob: Value): Location[] {
	const pieces = glob.split(GAP);
	if (pieces.length === 1) return globReadings(glob);
	const { names } = parseLocation(`/*${pieces[pieces.length - 1]}`, { glob: true });
	const end = { anchor: SOMEWHERE, names: pieces.at(-1)?.startsWith('/') ? names.slice(1) : names };
	const known = pieces.at(-1) === '' ? [] : [end];
	return pieces[0] === '' || pieces[0] === './'
		? known
		: [...globReadings(pieces.join('*')), ...known];
}
