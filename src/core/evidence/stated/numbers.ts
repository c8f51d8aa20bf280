import type { Steps } from '../../../base/steps';
import { anyOf } from '../words';
import currencyWords from './currencies.json';

/** An amount of money as a text states it. */
export interface Amount {
	text: string;
	/** "1.234" may be either of two numbers. */
	readings: number[];
	/** What its last digit stands for: 0.01 in "12.50", and 100,000 in "1.2M". */
	step: number;
}

/** `1,234.50`, `1.234,50`, `1 234,50`, `1'234.50`, `1,23,456` and `1234.5`. */
const NUMBER = String.raw`(?:\d{1,3}(?:(?:[., '\u00a0\u202f]\d{3}){1,5}|(?:,\d\d){1,3},\d{3})(?!\d)|\d{1,15})(?:[.,]\d{1,8})?`;
const CODES = Intl.supportedValuesOf('currency').filter(
	(code) => !['ALL', 'TOP', 'CUP', 'TRY', 'MAD'].includes(code),
);
const WORDS = currencyWords.flatMap((word) => [word, word[0].toUpperCase() + word.slice(1)]);
const SCALE = String.raw`(?:(k|K|M|bn|B)(?!\p{L})| (thousand|mil|million|millions|millones|milhões|milioni|Millionen|Mio|billion)(?!\p{L}))?`;
const SCALES: Record<string, number | undefined> = {
	k: 1e3,
	K: 1e3,
	thousand: 1e3,
	mil: 1e3,
	bn: 1e9,
	B: 1e9,
	billion: 1e9,
};
const SPACE = '[ \u00a0\u202f]?';
// Three capitals before a number are as often an airport or a product as a currency.
const BEFORE = String.raw`(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|BRL|MXN|CAD|AUD|INR|JPY))${SPACE}-?`;
const AFTER = String.raw`${SPACE}(?:\p{Sc}(?!${SPACE}\d)|${anyOf([...CODES, ...WORDS])}(?![\p{L}\p{N}]))`;
const START = String.raw`(?<![\p{L}\p{N}_#]|\d[.,:/])`;
const AMOUNT = new RegExp(`${BEFORE}(${NUMBER})${SCALE}|${START}(${NUMBER})${SCALE}${AFTER}`, 'gu');
/** Not a part of a date, a time or an identifier. */
const ANY_NUMBER = new RegExp(
	String.raw`(?<![\p{L}\p{N}_#]|\d[-.,:/])${NUMBER}(?![\p{N}_]|[-:/]\d\d[-:/T ]|:\d)`,
	'gu',
);

/** The amounts of money in a text, and the text without them. */
export function amountsIn(text: string): { amounts: Amount[]; rest: string } {
	const amounts: Amount[] = [];
	const rest = text.replace(AMOUNT, (all: string, ...groups: Array<string | undefined>) => {
		const [number = '', letter, word] = groups[0] === undefined ? groups.slice(3) : groups;
		const name = letter ?? word;
		const scale = name === undefined ? 1 : (SCALES[name] ?? 1e6);
		const decimals = /[.,](\d{1,2}|\d{4,})$/.exec(number)?.[1].length ?? 0;
		const readings = readingsOf(number).map((value) => value * scale);
		amounts.push({ text: all.trim(), readings, step: scale / 10 ** decimals });
		return ' ';
	});
	return { amounts, rest };
}

/** Every number that a text may be giving. In "12 150", that is 12, 150 and 12,150. */
export function* numbersIn(text: string): Steps<number[]> {
	const numbers: number[] = [];
	if (!/\d/.test(text)) return numbers;
	for (const number of text.match(ANY_NUMBER) ?? []) {
		for (const part of new Set([number, ...number.split(' ')])) numbers.push(...readingsOf(part));
		yield;
	}
	return numbers.concat(amountsIn(text).amounts.flatMap(({ readings }) => readings));
}

function readingsOf(written: string): number[] {
	const number = written.replace(/[ '\u00a0\u202f]/g, '');
	const whole = Number(number.replace(/[.,]/g, ''));
	const [, start, mark, end] = /^(.*)([.,])(\d+)$/.exec(number) ?? [];
	if (end === undefined || start.includes(mark)) return [whole];
	const decimal = whole / 10 ** end.length;
	return end.length === 3 && /^[1-9]\d{0,2}$/.test(start) ? [whole, decimal] : [decimal];
}
