import { z } from 'zod';
import { memo } from '../../../base/collections';
import type { Host } from '../kind';
import { SOMEWHERE, isInside, parsePathEntry, type Location } from './location';
import { resolve } from './resolve';

/** A folder as people type it: `/data/out`, `/data/out/` and `/data/out/**` are the same. */
function parseFolder(entry: string): Location {
	return parsePathEntry(entry.replace(/(?<=[\\/])\*{1,2}$/, ''));
}

export const folderEntry = z
	.string()
	.trim()
	.min(1)
	.refine(
		(entry) => !parseFolder(entry).names.some((name) => /[*?]/.test(String(name))),
		'A folder takes no wildcards. Name the folder itself: all that is below it counts.',
	)
	.refine(
		(entry) => parseFolder(entry).anchor !== SOMEWHERE,
		'Where this folder is cannot be known. Write its full path.',
	);

/** Makes a function that gives the place where a path leaves the folders, if it does. */
export function confineTo(entries: string[]) {
	const foldersOn = memo((host: Host) => {
		const places = entries.map((entry) => resolve(parseFolder(entry), host));
		return {
			certain: places.flatMap(({ certain }) => certain),
			likely: places.flatMap(({ certain, likely }) => [...certain, ...likely]),
		};
	});
	return (location: Location, host: Host): Location | undefined => {
		const [folders, places] = [foldersOn(host), resolve(location, host)];
		const escape = (kind: 'certain' | 'likely') =>
			places[kind].find((place) => !folders[kind].some((folder) => isInside(place, folder)));
		return escape('certain') ?? escape('likely');
	};
}
