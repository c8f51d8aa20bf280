import { Cursor, bothWays, type Effects } from './effects';

const REST_OF_LINE = /[^\n]*/y;

/** What a sed script does, or undefined if it cannot be read. */
export function sedEffects(script: string): Effects | undefined {
	return bothWays((effects, knowsBrackets) => {
		const cursor = new Cursor(script);
		for (cursor.take(/[\s;]*/y); !cursor.isDone; cursor.take(/[\s;]*/y)) {
			if (!skipAddress(cursor, knowsBrackets)) return false;
			if (cursor.take(/,[ \t]*/y) && !skipAddress(cursor, knowsBrackets)) return false;
			cursor.take(/[! \t]*/y);
			if (!readCommand(cursor, effects, knowsBrackets)) return false;
		}
		return true;
	});
}

function skipAddress(cursor: Cursor, knowsBrackets: boolean): boolean {
	const opening = cursor.take(/\/|\\[^\n]/y);
	if (opening && !cursor.skipPast(opening.slice(-1), knowsBrackets)) return false;
	cursor.take(opening ? /[IM \t]*/y : /[\d$~+ \t]*/y);
	return true;
}

function readCommand(cursor: Cursor, effects: Effects, knowsBrackets: boolean): boolean {
	const command = cursor.take(/./sy) ?? '';
	const argument = () => (cursor.take(REST_OF_LINE) ?? '').trimStart();
	if (/^[{}=dDFgGhHnNpPxz]$/.test(command)) return true;
	if (/^[lLqQ]$/.test(command)) cursor.take(/[ \t\d]*/y);
	else if (/^[:btTv]$/.test(command)) cursor.take(/[ \t]*[^\s;}]*/y);
	else if (command === '#') argument();
	else if (/^[aic]$/.test(command)) skipText(cursor);
	else if (/^[rR]$/.test(command)) effects.reads.push(argument());
	else if (/^[wW]$/.test(command)) effects.writes.push(argument());
	else if (command === 'e') {
		const text = argument();
		// Without a command of its own it runs the line, and it decodes escapes in one.
		if (text === '' || text.includes('\\')) effects.opaque = true;
		else effects.commands.push(text);
	} else if (command === 's' || command === 'y') {
		const delimiter = cursor.take(/[^\n\\]/y);
		if (!delimiter || !cursor.skipPast(delimiter, knowsBrackets && command === 's')) return false;
		if (!cursor.skipPast(delimiter, false)) return false;
		if (cursor.take(/[gpiImMe\d \t]*/y)?.includes('e')) effects.opaque = true;
		if (cursor.take(/w/y)) effects.writes.push(argument());
		else return cursor.isDone || /[\s;}#]/.test(cursor.text[cursor.at]);
	} else return false;
	return true;
}

/** The text of `a`, `i` and `c` goes on while a line ends in a backslash. */
function skipText(cursor: Cursor): void {
	while (!cursor.isDone && cursor.text[cursor.at] !== '\n') {
		cursor.at += cursor.text[cursor.at] === '\\' ? 2 : 1;
	}
}
