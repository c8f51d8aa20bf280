import { isGlobstar, parseName, nameText, type Name } from './name';

/** The anchor of a path that starts in the tool's working folder. */
export const RELATIVE = '.';
/** The anchor of a path that starts at an unknown place, such as another user's home folder. */
export const SOMEWHERE = '?';
export const HOME = '~';

/** A parsed path. Its names may still hold `..`, whose meaning depends on symbolic links. */
export interface Location {
	/** `/`, a drive such as `c:/`, a share such as `//server/share/`, or a constant above. */
	anchor: string;
	names: Name[];
}

export interface Syntax {
	/** Wildcards count, and a backslash escapes. With `windows`, it separates instead. */
	glob?: boolean;
	windows?: boolean;
}

export function looksLikeWindows(text: string): boolean {
	return /^(?:[a-z]:(?:[\\/]|$)|\\\\)/i.test(text);
}

export function isAbsolute({ anchor }: Location): boolean {
	return anchor.endsWith('/');
}

function isWindows({ anchor }: Location): boolean {
	return anchor.length > 1;
}

export function parseLocation(text: string, { glob, windows }: Syntax = {}): Location {
	const [anchor, rest] = windows ? splitWindows(text) : splitPosix(text);
	const steps = (glob && !windows ? rest.replace(/\\(.)/gs, unescapeSlash) : rest).split('/');
	const names = steps
		.map((step) => (windows ? windowsName(step) : step))
		.map((step) => (glob ? parseName(step) : step))
		.filter((name) => name !== '' && name !== '.');
	return { anchor, names };
}

/** Reads a path from a policy or from the host, in the syntax that it shows. */
export function parsePathEntry(text: string, glob = false): Location {
	return parseLocation(text, { glob, windows: looksLikeWindows(text) || text.includes('\\') });
}

function unescapeSlash(escape: string, character: string): string {
	return character === '/' ? character : escape;
}

function splitPosix(text: string): [string, string] {
	if (text.startsWith('/')) return ['/', text];
	const [, user] = /^~([\w.+-]*)(?:\/|$)/.exec(text) ?? [];
	if (user === undefined) return [RELATIVE, text];
	return [user === '' ? HOME : SOMEWHERE, text.slice(user.length + 1)];
}

function splitWindows(text: string): [string, string] {
	const path = text
		.replaceAll('\\', '/')
		.replace(/^\/\/[?.]\/(?=[a-z]:)/i, '')
		.replace(/^\/\/[?.]\/UNC\//i, '//');
	const [start] = /^(?:[a-z]:(?=\/|$)|\/\/[^/]+\/[^/]+)/i.exec(path) ?? [];
	if (start) return [`${start.toLowerCase()}/`, path.slice(start.length)];
	// "C:notes.txt" starts in whichever folder is current on that drive.
	return /^[a-z]:/i.test(path) ? [SOMEWHERE, path.slice(2)] : splitPosix(path);
}

/** Windows drops a stream's name, and dots and spaces at the end. */
function windowsName(step: string): string {
	const [name] = step.split(':', 1);
	let end = name.length;
	while (end > 0 && '. '.includes(name[end - 1])) end--;
	return end === 0 && name.startsWith('..') ? '..' : name.slice(0, end);
}

/** Where `location` is when `folder` is the working folder. */
export function within(folder: Location, location: Location): Location {
	if (location.anchor !== RELATIVE) return location;
	return { anchor: folder.anchor, names: [...folder.names, ...location.names] };
}

/** Takes out each `..` with the name before it, as if there were no symbolic links. */
export function normalizeLocation(location: Location): Location {
	if (!location.names.includes('..')) return location;
	const names: Name[] = [];
	for (const name of location.names) {
		while (name === '..' && names.length > 0 && isGlobstar(names[names.length - 1])) names.pop();
		if (name !== '..') names.push(name);
		else if (names.length > 0 && names.at(-1) !== '..') names.pop();
		else if (!isAbsolute(location)) names.push(name);
	}
	return { anchor: location.anchor, names };
}

export function formatLocation(location: Location): string {
	const start = isAbsolute(location) ? location.anchor : `${location.anchor}/`;
	return start + location.names.map(nameText).join('/');
}

/** Whether a location is the folder or lies below it. Only Windows ignores letter case. */
export function isInside(location: Location, folder: Location): boolean {
	if (location.anchor !== folder.anchor || folder.anchor === SOMEWHERE) return false;
	const spell = (name?: Name) =>
		typeof name === 'string' && isWindows(folder) ? name.toLowerCase() : name;
	return (
		folder.names.every((name, index) => spell(name) === spell(location.names[index])) &&
		location.names[folder.names.length] !== '..'
	);
}
