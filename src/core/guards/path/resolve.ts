import { spend } from '../../../base/work';
import type { Host } from '../kind';
import {
	HOME,
	RELATIVE,
	formatLocation,
	isAbsolute,
	normalizeLocation,
	parsePathEntry,
	parseLocation,
	looksLikeWindows,
	within,
	type Location,
} from './location';

/** The places that a path may lead to, free of `..` as far as possible. */
export interface Places {
	/** The path as written, and where its symbolic links lead. */
	certain: Location[];
	/** Where a relative path leads if the tool runs in the host's working folder. */
	likely: Location[];
}

/** With the looks at the file system, and the comparisons that follow. */
const UNITS = { perPath: 8, perName: 2 };

/** Several rules ask about one location in a row. Each check parses anew, so none gets stale. */
let last: { location: Location; host: Host; places: Places } | undefined;

export function resolve(location: Location, host: Host): Places {
	spend(UNITS.perPath + location.names.length * UNITS.perName);
	if (last?.location !== location || last.host !== host) {
		last = { location, host, places: placesOf(location, host) };
	}
	return last.places;
}

function placesOf(location: Location, host: Host): Places {
	if (location.anchor === HOME && host.home) {
		const below = { anchor: RELATIVE, names: location.names };
		return { certain: follow(within(parsePathEntry(host.home), below), host), likely: [] };
	}
	const folder = location.anchor === RELATIVE && host.workingFolder;
	return {
		certain: follow(location, host),
		likely: folder ? follow(within(parsePathEntry(folder), location), host) : [],
	};
}

/** The system resolves `link/..` after the link, and many programs before it. Both count. */
function follow(location: Location, host: Host): Location[] {
	const plain = normalizeLocation(location);
	if (!host.realPath || !isAbsolute(location)) return [plain];
	const places = [plain];
	for (const { anchor, names } of new Set([plain, location])) {
		const wildcard = names.findIndex((name) => typeof name !== 'string');
		const known = wildcard < 0 ? names.length : wildcard;
		const path = formatLocation({ anchor, names: names.slice(0, known) });
		const real = host.realPath(path);
		if (real === path) continue;
		const target = parseLocation(real, { windows: looksLikeWindows(real) });
		places.push(normalizeLocation(within(target, { anchor: RELATIVE, names: names.slice(known) })));
	}
	return places;
}
