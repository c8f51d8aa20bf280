import { countrySpecs, isValidIBAN } from 'ibantools';
import { spend } from '../../../base/work';
import type { Detail } from './detector';

/** It only looks ahead, since the country says where the number ends. */
const CANDIDATE = /(?<![a-z\d])(?=(([a-z]{2}) ?\d\d(?:[ -]{0,2}[a-z\d]){11,31}))/gi;
const UNITS_PER_NUMBER = 20;

export function* findIbans(text: string): Iterable<Detail> {
	for (const [, written, country] of text.matchAll(CANDIDATE)) {
		spend(UNITS_PER_NUMBER);
		const length = countrySpecs[country.toUpperCase()]?.chars;
		const whole = length && new RegExp(`^(?:[ -]*\\w){${length}}(?!\\w)`).exec(written)?.[0];
		if (whole && isValidIBAN(whole.replace(/[ -]/g, '').toUpperCase())) {
			yield { name: 'an IBAN', text: whole };
		}
	}
}
