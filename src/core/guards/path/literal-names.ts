import { parsePathEntry, type Location } from './location';

const MARKS = '()[]{}|';
/** Control characters stand in for the marks, since no valid path holds one. */
const MASKS = '\x01\x02\x03\x04\x05\x06\x07';

const swap = (text: string, from: string, to: string) =>
	[...text].map((character) => to[from.indexOf(character)] ?? character).join('');

/** The names in some folders' paths that a glob would not take as they stand: `Clients (2027)`. */
export function bracketedNames(folders: string[]): string[] {
	return folders
		.flatMap((folder) => parsePathEntry(folder).names.map(String))
		.filter((name) => swap(name, MARKS, MASKS) !== name)
		.map((name) => name.toLowerCase());
}

/** Hides the brackets of these names from a glob, each where it first stands in the path. */
export function maskNames(path: string, names: string[]): string {
	if (names.length === 0) return path;
	const left = [...names];
	return path.replace(/[^\\/]+/g, (step) => {
		const index = left.indexOf(step.toLowerCase());
		if (index < 0) return step;
		left.splice(index, 1);
		return swap(step, MARKS, MASKS);
	});
}

export function unmaskNames({ anchor, names }: Location): Location {
	return {
		anchor: swap(anchor, MASKS, MARKS),
		names: names.map((name) => (typeof name === 'string' ? swap(name, MASKS, MARKS) : name)),
	};
}
