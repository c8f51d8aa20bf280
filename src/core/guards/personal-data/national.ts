import type { Validator } from 'stdnum/lib/cjs/types';
import { spend } from '../../../base/work';
import numbers from './data/national.json';
import words from './data/words.json';
import { labelTest, wordsBefore, type Detector } from './detector';

const UNITS_PER_NUMBER = 30;
const namesOther = labelTest(words.other);
const namesAny = labelTest(words.national);

/**
 * A number must pass its country's own check. One in ten does so by chance, so it also needs a
 * `shape` that little else has, or its name before it.
 */
export async function loadNationalNumbers(): Promise<Detector> {
	const kinds = await Promise.all(
		numbers.map(async ({ name, validator, written, shape, labels }) => ({
			name,
			pattern: new RegExp(`(?<![\\w./-])(?:${written})(?![\\w]|[./-]\\d)`, 'gi'),
			shape: shape === undefined ? undefined : new RegExp(`^(?:${shape || written})$`),
			isNamed: labelTest(labels),
			validate: ((await import(`stdnum/lib/cjs/${validator}`)) as Validator).validate,
		})),
	);
	return function* (text, key) {
		for (const { name, pattern, shape, isNamed, validate } of /\d\d/.test(text) ? kinds : []) {
			for (const { 0: written, index } of text.matchAll(pattern)) {
				spend(UNITS_PER_NUMBER);
				const before = wordsBefore(text, index, key);
				const isMeant =
					isNamed(before) || namesAny(before) || (shape?.test(written) && !namesOther(before));
				if (isMeant && validate(written.toUpperCase()).isValid) yield { name, text: written };
			}
		}
	};
}
