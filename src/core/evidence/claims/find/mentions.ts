import { isMeasure, looksLikeIdentifier } from '../../identifiers';
import { is, type WordToken } from '../../language/tokens';
import type { Mention } from '../claim';
import type { Clause } from './clauses';

export const FILE_NAME = /^[\w./-]{2,128}\.[a-z]{2,4}$/;

/** The identifiers among some words. After "order" or "number", even `14` is one. */
export function mentionsIn(tokens: WordToken[], part: number): Mention[] {
	return tokens.flatMap(({ text }, at): Mention[] => {
		if (/^[$€£]/.test(text) || isMeasure(text)) return [];
		if (looksLikeIdentifier(text) || /^#\d+$/.test(text)) return [{ text, certain: true, part }];
		if (FILE_NAME.test(text)) return [{ text, certain: false, part }];
		if (!/^(?:[A-Z]{5,12}|[A-Z]*-?\d+[A-Z]*)$/.test(text) || tokens[at].binds) return [];
		const before = tokens[at - 1] as WordToken | undefined;
		const isNamed =
			is(before, 'label') || (before?.thing !== undefined && !before.forms.participle);
		// "Tisch 4" may be a table, and "Termin 3. Mai" or "order 2 pizzas" is no record.
		const isSure = !/^\d{1,2}$/.test(text);
		if (isNamed && !is(tokens[at + 1], 'date')) return [{ text, certain: isSure, part }];
		return /^\d+$/.test(text) ? [] : [{ text, certain: false, part }];
	});
}

/** The identifiers that a sentence gives out: "Confirmation number: K7Q2", "your reference is 5512". */
export function announcedIn(clauses: Clause[]): string[] {
	return clauses.flatMap(({ tokens, opener, mood }, index) => {
		const lead = opener?.text === ':' ? (clauses[index - 1]?.tokens ?? []) : [];
		const words = [...lead, ...tokens];
		return tokens.flatMap(({ text, binds }, at) => {
			const place = lead.length + at;
			const label = words[is(words[place - 1], 'be', 'modal') ? place - 2 : place - 1];
			const isCode = looksLikeIdentifier(text) || /^#?(?:\d{4,}|[A-Z]{5,12})$/.test(text);
			return isCode && !binds && is(label, 'label') && mood !== 'unreal' ? [text] : [];
		});
	});
}
