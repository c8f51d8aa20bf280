import { expandBraces } from './braces';
import { maskNames, unmaskNames } from './literal-names';
import { looksLikeWindows, parseLocation, type Location } from './location';
import { couldBe } from './match';

const LONGEST_PATH = 4096;
const WINDOWS_DEVICE = /(?:^|[\\/])(?:con|prn|aux|nul|com\d|lpt\d)(?:\.[^\\/]*)? *$/i;

/**
 * The ways in which a file tool may read a text, or why it is no usable path. `literalNames` are
 * folders that the policy names, whose brackets are no pattern.
 */
export function readingsOf(
	text: string,
	literalNames: string[] = [],
): Location[] | { fault: string } {
	if (text.length > LONGEST_PATH) return { fault: `is longer than ${LONGEST_PATH} characters` };
	const readings: Location[] = [];
	for (const spelling of new Set([text, text.trim(), decodeSeparators(text)])) {
		const glob = maskNames(spelling, literalNames);
		const fault = faultOf(spelling, glob);
		if (fault) return { fault };
		const windows = looksLikeWindows(spelling);
		readings.push(parseLocation(spelling, { windows }));
		if (!windows && /\\|^[a-z]:/i.test(spelling)) {
			readings.push(parseLocation(spelling, { windows: true }));
		}
		if (!/[*?[{(\\]/.test(glob)) continue;
		// n8n's Read/Write Files node takes the path for a glob when it reads.
		const globs = expandBraces(withoutGroups(glob));
		if (!globs) return { fault: 'stands for too many paths' };
		const places = globs.flatMap((one) => globReadings(one, windows));
		readings.push(...(glob === spelling ? places : places.map(unmaskNames)));
	}
	return readings;
}

/** Some shells let a wildcard such as `.?` find `..` too. */
export function globReadings(glob: string, windows = false): Location[] {
	const location = parseLocation(glob, { glob: true, windows });
	const names = location.names.map((name) => (couldBe(name, '..') ? '..' : name));
	const climbs = names.some((name, index) => name !== location.names[index]);
	return climbs ? [location, { ...location, names }] : [location];
}

function faultOf(text: string, glob: string): string | undefined {
	if (text.trim() === '') return 'is empty';
	if (/\p{Cc}/u.test(text)) return 'holds a NUL, a line break or another control character';
	if (/^(?:[a-z][a-z\d+.-]+:\/\/|file:)/i.test(text)) return 'is a URL';
	if (looksLikeWindows(text) && WINDOWS_DEVICE.test(text)) return 'names a Windows device';
	if (glob.includes('|') && /[*?(]/.test(glob)) return 'holds a pattern with alternatives';
	return undefined;
}

/** A tool that puts the path into a URL has it decoded at the other end. */
function decodeSeparators(text: string): string {
	return text.replace(/%(?:25)*(2e|2f|5c|00)/gi, (_, hex: string) =>
		String.fromCharCode(parseInt(hex, 16)),
	);
}

function withoutGroups(glob: string): string {
	return glob.replace(/!\([^()]*\)/g, '*').replace(/[@+]?\(|\)/g, '');
}
