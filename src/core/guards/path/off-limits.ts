import { memo } from '../../../base/collections';
import type { Host } from '../kind';
import { expandBraces } from './braces';
import { HOME, RELATIVE, parsePathEntry, type Location } from './location';
import { foldLocation, relate, type Relation } from './match';
import { resolve } from './resolve';
import { relateToSecrets } from './secret-files';

/** Why no tool may touch a path: the gates' own files, a policy's list, or a secret file. */
export type Restriction = 'protected' | 'denied' | 'secret';

/** How much of a path a tool takes: its name and size, its content, or all that is below it. */
export type Reach = 'name' | 'content' | 'tree';

/** How a message ends for each restriction. */
export const RESTRICTIONS = {
	protected: "reaches n8n's own files or those of the gates, which no tool may touch",
	denied: 'reaches a path that the policy denies',
	secret: 'reaches a well-known secret file',
};

const N8N_FOLDER = '.n8n';

function rulesFor(location: Location, host: Host): Location[] {
	// Without a known home folder, `~/notes` has to stand for `notes` anywhere.
	const floats = location.anchor === HOME && !host.home && location.names.length > 0;
	return resolve(floats ? { ...location, anchor: RELATIVE } : location, host).certain.map(
		foldLocation,
	);
}

const protectedOn = memo((host: Host) =>
	host.protectedPaths.flatMap((path) => rulesFor(parsePathEntry(path), host)),
);

/** Makes a function that says why a path is off limits, if it is. */
export function offLimits(deny: string[] = []) {
	const deniedOn = memo((host: Host) =>
		deny
			.flatMap((entry) => expandBraces(entry) ?? entry)
			.map((entry) => parsePathEntry(entry, true))
			// `[Private]` is more likely a folder's name than a set of letters, so both count.
			.concat(
				deny
					.filter((entry) => /[[{]/.test(entry))
					.map((entry) => parsePathEntry(entry.replace(/[\\/]\*+$/, ''))),
			)
			.flatMap((location) => rulesFor(location, host)),
	);
	return (location: Location, reach: Reach, host: Host): Restriction | undefined => {
		const { certain, likely } = resolve(location, host);
		const places = [...certain, ...likely].map(foldLocation);
		const counts = (relation: Relation, isCertain: boolean) =>
			relation === 'inside' || (relation === 'above' && reach === 'tree' && isCertain);
		// The working folder is only a guess, so `grep -r x .` is stopped for n8n's folder alone.
		const breaks = (rule: Location) =>
			places.some((place, index) =>
				counts(
					relate(reach === 'name' ? withoutWildcards(place) : place, rule),
					index < certain.length || rule.names.at(-1) === N8N_FOLDER,
				),
			);
		const namesN8n = places.some(({ names }) => names.includes(N8N_FOLDER));
		if (namesN8n || protectedOn(host).some(breaks)) return 'protected';
		if (deniedOn(host).some(breaks)) return 'denied';
		const isSecret = (place: Location, index: number) =>
			counts(relateToSecrets(place), index < certain.length);
		return reach !== 'name' && places.some(isSecret) ? 'secret' : undefined;
	};
}

/** `ls -d .*` only shows that a folder is there. */
function withoutWildcards({ anchor, names }: Location): Location {
	const last = names.findLastIndex((name) => typeof name === 'string');
	return { anchor, names: names.slice(0, last + 1) };
}
