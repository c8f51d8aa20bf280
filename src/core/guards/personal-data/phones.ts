import { isValidPhoneNumber } from 'libphonenumber-js/max';
import { spend } from '../../../base/work';
import words from './data/words.json';
import { labelTest, wordsBefore, type Detail } from './detector';

const CANDIDATE =
	/(?<![\w+/=.#-])(?:\(?\+ ?|\()?\d(?:[ ().\u2010-\u2015/-]{0,3}\d){6,19}(?!\w|[.,:]\d|-\w)/g;
/** North America's way of writing, which nothing else shares. */
const NORTH_AMERICAN = /^(?:1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}([.-])\d{3}\1)\d{4}$/;
const DATE = /^(?:\d{1,2}([./-])\d{1,2}\1\d{2,4}|(?:19|20)\d\d([./-])\d\d?\2\d\d?)(?: |$)/;
/** `+1 234 567.89` and `+49.123456` are an amount and a coordinate. */
const DECIMAL = /^\+[^.]+\.\d+$/;
const UNITS_PER_NUMBER = 60;

const namesPhone = labelTest(words.phone);
const namesOther = labelTest(words.other);

/** A number counts if its country's plan has it, or if a word such as "phone" stands before it. */
export function* findPhones(text: string, key: string): Iterable<Detail> {
	for (const { 0: written, index } of text.matchAll(CANDIDATE)) {
		spend(UNITS_PER_NUMBER);
		if (DATE.test(written) || DECIMAL.test(written)) continue;
		const before = wordsBefore(text, index, key);
		const number = beginnings(written).find(
			(one) => namesPhone(before) || (!namesOther(before) && isInPlan(one)),
		);
		if (number) yield { name: 'a phone number', text: number };
	}
}

/** Another number may follow after a space, so the last groups are also left off. */
function beginnings(written: string): string[] {
	const groups = written.split(' ');
	return [0, 1, 2]
		.map((dropped) => groups.slice(0, Math.max(1, groups.length - dropped)).join(' '))
		.filter((one) => /^(?:\D*\d){7,15}$/.test(one));
}

function isInPlan(written: string): boolean {
	if (NORTH_AMERICAN.test(written)) return isValidPhoneNumber(written, 'US');
	const international = written.replace(/^00(?=\d{1,3}[ -])|^\(\+/, '+');
	return international.startsWith('+') && isValidPhoneNumber(international);
}
