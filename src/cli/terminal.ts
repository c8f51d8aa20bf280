import Table from 'cli-table3';
import type { Reason } from '../base/finding';

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const BORDERS = ['top', 'bottom']
	.flatMap((edge) => [edge, `${edge}-left`, `${edge}-mid`, `${edge}-right`])
	.concat('left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid');
const WITHOUT_BORDERS = {
	chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ''])), middle: '  ' },
	style: { 'padding-left': 0, 'padding-right': 0, border: [] },
};

/**
 * Escapes what could move the cursor, start a line or reverse the text. Use it on everything that
 * an agent or a file wrote. The escapes are JSON's, so a line of JSON keeps its meaning.
 */
export function printable(text: string): string {
	return text.replace(UNPRINTABLE, (character) => {
		return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
	});
}

/** A value as one line of JSON that is safe to show. */
export function jsonLine(value: unknown): string {
	return printable(JSON.stringify(value));
}

/** A value as indented JSON that is safe to show. */
export function jsonDocument(value: unknown): string {
	return JSON.stringify(value, null, 2).split('\n').map(printable).join('\n');
}

/** Lines up rows of cells, and makes each cell printable. */
export function columns(rows: string[][]): string[] {
	const table = new Table(WITHOUT_BORDERS);
	for (const row of rows) table.push(row.map(printable));
	return rows.length === 0
		? []
		: table
				.toString()
				.split('\n')
				.map((line) => line.trimEnd());
}

/** A reason, to stand below the line of its decision. */
export function reasonLine({ code, path, message, rule, shared, logOnly }: Reason): string {
	const notes = [rule, shared && 'shared policy', logOnly && 'log-only'].filter(Boolean).join(', ');
	return printable(`    ${code}${path ? ` at ${path}` : ''}${notes && ` (${notes})`}: ${message}`);
}
