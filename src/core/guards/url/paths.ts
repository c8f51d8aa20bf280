import { matchesName } from '../../../base/name-pattern';
import type { Target } from './target';

/** The decoded segments of a path, without the empty ones. */
export function segmentsOf(path: string): string[] {
	return path
		.split('/')
		.filter((segment) => segment !== '')
		.map(decode);
}

/** Reads `/v1/orders` or `v1/users/*`, also with a final slash or `**`. */
export function readPathPattern(text: string): string[] {
	return segmentsOf(text.replace(/\/\*\*$/, ''));
}

/** Whether the path is the pattern's or lies below it, both as written and as resolved. */
export function isUnderPath(pattern: string[], { path, writtenPath }: Target): boolean {
	return [path, writtenPath].every((reading) => {
		const segments = segmentsOf(reading);
		return (
			segments.length >= pattern.length &&
			pattern.every((part, index) => matchesName(part, segments[index]))
		);
	});
}

/** Whether a server could find a `..` that the URL standard does not, or resolve one differently. */
export function hidesTraversal({ path, writtenPath }: Target): boolean {
	const hasDots = (segment: string) => /(?:^|[/\\])\.\.(?:$|[/\\;?#\s\p{Cc}])/u.test(segment);
	if (writtenPath.includes('//') && segmentsOf(writtenPath).some(hasDots)) return true;
	return segmentsOf(path).some((segment) => hasDots(decode(decode(segment))));
}

/** Unlike `decodeURIComponent`, it decodes what it can of a text with a stray `%`. */
function decode(text: string): string {
	return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
		Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
	);
}
