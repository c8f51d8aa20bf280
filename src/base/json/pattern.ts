import { RE2JS } from 're2js';
import { spendOnMatch } from '../linear-match';
import { withinTime } from '../timeout';
import { spend } from '../work';

/** For one value, and for all the values that one validation looks at. */
const BACKTRACKING_MS = { each: 250, all: 2000 };
const UNITS_PER_TIMER = 100;

let spentMs = 0;

/** Starts a validation's time afresh. */
export function resetPatternTime(): void {
	spentMs = 0;
}

export interface Pattern {
	test(text: string): boolean;
	/** Ajv tells patterns apart by this. */
	toString(): string;
}

/** Compiles a JSON Schema `pattern` so that no text can hang the match. */
export function compilePattern(source: string): Pattern {
	const toString = () => source;
	try {
		const linear = RE2JS.compile(RE2JS.translateRegExp(source));
		const test = (text: string) => {
			spendOnMatch(linear, text);
			return linear.test(text);
		};
		return { test, toString };
	} catch {
		// Look-around and back-references need the backtracking engine, which throws when time is up.
		const pattern = nativePattern(source);
		const test = (text: string) => {
			if (spentMs > BACKTRACKING_MS.all) throw new Error('its patterns ran out of time');
			spend(UNITS_PER_TIMER);
			const start = performance.now();
			const matches = withinTime(BACKTRACKING_MS.each, () => pattern.test(text));
			spentMs += performance.now() - start;
			return matches;
		};
		return { test, toString };
	}
}

function nativePattern(source: string): RegExp {
	try {
		return new RegExp(source, 'u');
	} catch {
		// Unicode mode refuses needless escapes such as `\-`, which real schemas are full of.
		return new RegExp(source);
	}
}
