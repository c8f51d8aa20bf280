import type { Reason } from '../base/finding';

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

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
	const safe = rows.map((row) => row.map(printable));
	const widths: number[] = [];
	for (const row of safe) {
		row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
	}
	return safe.map((row) =>
		row
			.map((cell, column) => cell.padEnd(widths[column]))
			.join('  ')
			.trimEnd(),
	);
}

/** A reason, to stand below the line of its decision. */
export function reasonLine({ code, path, message }: Reason): string {
	return printable(`    ${code}${path ? ` at ${path}` : ''}: ${message}`);
}
