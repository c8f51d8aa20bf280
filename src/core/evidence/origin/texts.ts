import { REDACTED, redactText } from '../../../base/secrets/redact';
import { compactNumber, plainSpelling } from './spelling';

/** Characters that the check of one call may search. That takes about a tenth of a second. */
const MAX_SEARCHED = 200_000_000;
/** A match costs as much as searching this many characters, and a pattern this many times more. */
const COST_OF_MATCH = 200;
const COST_OF_PATTERN = 4;
const PASSAGE_REACH = 200;
/** Redaction must see the whole of a secret that the passage cuts through. */
const REDACTION_MARGIN = 2000;

const HALF_CHARACTER = /\p{Surrogate}/gu;
/** Stands between two texts. `plainSpelling` leaves it in none. */
const APART = '\0';
/** A value goes on through a hyphen, a dot and the like: `14` does not stand in `A-14` or `14.5`. */
const GOES_BACK = /(?:[a-z\d\u00c0-\u052f][-.@+]?|_|\d[:,/](?=\d))(?=.$)/s;
const GOES_ON = /^.(?:[-.@+]?[a-z\d\u00c0-\u052f]|_|(?<=\d)[:,/]\d)/s;

/** Counts what one call's check has searched. Past its limit, nothing is found any more. */
export class Effort {
	private left = MAX_SEARCHED;

	spend(characters: number): boolean {
		return (this.left -= characters) >= 0;
	}

	get isSpent(): boolean {
		return this.left < 0;
	}
}

export interface Span {
	start: number;
	end: number;
}

/** Some texts, in which a value is found in any spelling. */
export class Texts {
	private readonly plain: string;
	private readonly lower: string;

	constructor(texts: readonly string[]) {
		this.plain = texts.map(plainSpelling).join(APART);
		this.lower = this.plain.toLowerCase();
	}

	/**
	 * The first place where a value stands as a whole.
	 * @param key from `keyOfValue`
	 * @param onlyAsPart Leaves out a text that is nothing but the value.
	 */
	find(key: string, effort: Effort, onlyAsPart = false): Span | undefined {
		const { lower } = this;
		for (const span of this.places(key, effort)) {
			const { start, end } = span;
			if (!effort.spend(COST_OF_MATCH)) break;
			const before = lower.slice(Math.max(0, start - 5), start + 1).replace(/www\.(?=.$)/, '');
			if (GOES_BACK.test(before) || GOES_ON.test(lower.slice(end - 1, end + 2))) continue;
			if (onlyAsPart && (lower[start - 1] ?? APART) === APART && (lower[end] ?? APART) === APART)
				continue;
			return span;
		}
		return undefined;
	}

	private *places(key: string, effort: Effort): Generator<Span> {
		const { lower } = this;
		const isNumber = compactNumber(key) === key;
		if (key === '' || !effort.spend(lower.length * (isNumber ? COST_OF_PATTERN : 1))) return;
		if (isNumber) {
			const spaced = new RegExp([...key].join('[ ().-]{0,2}'), 'g');
			for (const { 0: found, index } of lower.matchAll(spaced)) {
				yield { start: index, end: index + found.length };
			}
			return;
		}
		for (let at = lower.indexOf(key); at >= 0; at = lower.indexOf(key, at + key.length)) {
			yield { start: at, end: at + key.length };
		}
	}

	/** The words around a place, without their secrets. */
	passageAt({ start, end }: Span, isSecret: boolean): string {
		const reach = PASSAGE_REACH + REDACTION_MARGIN;
		const before =
			this.plain
				.slice(Math.max(0, start - reach), start)
				.split(APART)
				.at(-1) ?? '';
		const [after] = this.plain.slice(end, end + reach).split(APART);
		const value = this.plain.slice(start, end);
		const around = before + value + after;
		const whole = redactText(isSecret ? around.replaceAll(value, REDACTED) : around);
		const at = redactText(before).length;
		const [from, to] = [Math.max(0, at - PASSAGE_REACH), at + (end - start) + PASSAGE_REACH];
		const passage = whole.slice(from, to).replace(HALF_CHARACTER, '').trim();
		return `${from > 0 ? '…' : ''}${passage}${to < whole.length ? '…' : ''}`;
	}

	toString(): string {
		return this.plain;
	}
}
