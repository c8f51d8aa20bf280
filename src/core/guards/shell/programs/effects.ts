/** What a sed or awk script does besides printing. */
export interface Effects {
	reads: string[];
	writes: string[];
	commands: string[];
	/** It runs, reads or writes something that it works out while it runs. */
	opaque: boolean;
}

/**
 * Versions differ on whether a delimiter inside `[…]` ends a pattern, so a script is read both
 * ways, and each way that makes sense of it counts.
 */
export function bothWays(
	read: (effects: Effects, knowsBrackets: boolean) => boolean,
): Effects | undefined {
	const readings = [true, false].flatMap((knowsBrackets) => {
		const effects: Effects = { reads: [], writes: [], commands: [], opaque: false };
		return read(effects, knowsBrackets) ? [effects] : [];
	});
	if (readings.length === 0) return undefined;
	const all = (key: 'reads' | 'writes' | 'commands') => [
		...new Set(readings.flatMap((one) => one[key])),
	];
	const opaque = readings.some((one) => one.opaque);
	return { reads: all('reads'), writes: all('writes'), commands: all('commands'), opaque };
}

/** A position in a script. */
export class Cursor {
	at = 0;

	constructor(readonly text: string) {}

	get isDone(): boolean {
		return this.at >= this.text.length;
	}

	/** Takes what a sticky pattern matches here. */
	take(pattern: RegExp): string | undefined {
		pattern.lastIndex = this.at;
		const [found] = pattern.exec(this.text) ?? [];
		this.at += found?.length ?? 0;
		return found;
	}

	/** Goes past the next delimiter, and tells whether there was one. */
	skipPast(delimiter: string, knowsBrackets: boolean): boolean {
		let inBrackets = false;
		while (!this.isDone) {
			const character = this.text[this.at++];
			if (inBrackets) {
				if (character === '[') this.take(/:[a-z]{1,8}:\]|\.[^\]]\.\]|=[^\]]=\]/y);
				inBrackets = character !== ']';
			} else if (character === delimiter) return true;
			else if (character === '\\') this.at++;
			else if (character === '[' && knowsBrackets) {
				this.take(/\^?\]?/y);
				inBrackets = true;
			}
		}
		return false;
	}
}
