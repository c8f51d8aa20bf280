import { memo } from '../../../../base/collections';
import type { Run } from '../../../run';
import { argumentIndex, argumentLeaves, resultIndex } from '../../result/leaves';
import { FILE_NAME } from '../find/mentions';

/** Prose writes `#1042` for 1042 and `v1.2` for 1.2. */
export function spellingsOf(text: string): string[] {
	const bare = text.replace(/^#|^v(?=\d)/i, '');
	return bare === text ? [text, `v${text}`] : [text, bare];
}

export function isIn(index: ReturnType<typeof resultIndex>, text: string): boolean {
	return spellingsOf(text).some((spelling) => index.find(spelling, { anyCase: true }));
}

/** Whether a run was given this identifier, or returned it. */
export function runMentions(run: Run, text: string): boolean {
	return isIn(argumentIndex(run), text) || isIn(resultIndex(run), text);
}

/** Identifiers of one shape, such as `ORD-17` and `ORD-204`, name the same sort of thing. */
export function shapeOf(text: string): string {
	if (text.includes('@')) return 'address';
	if (FILE_NAME.test(text)) return 'file';
	const [, prefix, digits] = /^#?(\D{0,32})(\d+)$/.exec(text) ?? [];
	if (digits === undefined) return /^[\dA-Z-]+$/.test(text) ? `code of ${text.length}` : text;
	return prefix === '' ? `${digits.length} digits` : `${prefix.toLowerCase()}0`;
}

export const shapesGivenTo = memo(
	(run: Run) => new Set(argumentLeaves(run).map(({ text }) => shapeOf(text))),
);
