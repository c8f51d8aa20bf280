import { isIdentifierLabel, isMeasure, looksLikeIdentifier } from '../identifiers';
import { memo } from '../collections';
import { argumentIndex, argumentLeaves, resultIndex } from '../result/leaves';
import type { Run } from '../../run';
import { lemma } from '../verbs';
import type { Clause } from './clauses';
import { isAuxiliary, WORDS } from './grammar';

/** Something in a claim that may be an identifier. */
export interface Mention {
	text: string;
	/** It can only be an identifier. Otherwise it may be a quantity, or a word in capitals. */
	certain: boolean;
	/** Which part of a list such as "A1, B2 and C3" it stands in. */
	clause: Clause;
}

const FILE_NAME = /^[\w./-]{2,128}\.[a-z]{2,4}$/;

/** `nouns` are the things that the tools deal in: after "order", even `14` is an identifier. */
export function mentionsIn(clause: Clause, nouns: ReadonlySet<string>): Mention[] {
	return clause.tokens.flatMap((text, at): Mention[] => {
		if (/^[$€£]/.test(text) || isMeasure(text)) return [];
		if (looksLikeIdentifier(text) || /^#\d+$/.test(text)) return [{ text, certain: true, clause }];
		if (FILE_NAME.test(text)) return [{ text, certain: false, clause }];
		if (!/^(?:[A-Z]{5,12}|[A-Z]*-?\d+[A-Z]*)$/.test(text)) return [];
		const before = clause.words[isAuxiliary(clause.words[at - 1]) ? at - 2 : at - 1] ?? '';
		const isNamed =
			isIdentifierLabel(before) || (nouns.has(lemma(before)) && !before.endsWith('ed'));
		const next = clause.words[at + 1];
		const counts = /^\d+$/.test(text) && next?.endsWith('s') && !isAuxiliary(next);
		if (isNamed && !counts) return [{ text, certain: true, clause }];
		return /^\d+$/.test(text) ? [] : [{ text, certain: false, clause }];
	});
}

/** The identifiers that a sentence announces: "Confirmation number: K7Q2", "your reference is 5512". */
export function announcedIn(clauses: Clause[]): string[] {
	return clauses.flatMap((clause, index) => {
		const lead = clause.opener === ':' ? (clauses[index - 1]?.words ?? []) : [];
		const words = [...lead, ...clause.words];
		return clause.tokens.filter((text, at) => {
			const place = lead.length + at;
			const label = words[WORDS.is.has(words[place - 1]) ? place - 2 : place - 1] ?? '';
			const isCode = looksLikeIdentifier(text) || /^#?(?:\d{4,}|[A-Z]{5,12})$/.test(text);
			return isCode && isIdentifierLabel(label) && clause.mood !== 'unreal';
		});
	});
}

/** Prose writes `#1042` for 1042 and `v1.2` for 1.2. */
export function spellingsOf(text: string): string[] {
	const bare = text.replace(/^#|^v(?=\d)/i, '');
	return bare === text ? [text, `v${text}`] : [text, bare];
}

export function isIn(index: ReturnType<typeof resultIndex>, text: string): boolean {
	return spellingsOf(text).some((spelling) => index.find(spelling, { anyCase: true }));
}

/** Whether a run was given this identifier, or returned it. */
export function runMentions(run: Run, text: string): boolean {
	return isIn(argumentIndex(run), text) || isIn(resultIndex(run), text);
}

/** Identifiers of one shape, such as `ORD-17` and `ORD-204`, name the same sort of thing. */
export function shapeOf(text: string): string {
	if (text.includes('@')) return 'address';
	if (FILE_NAME.test(text)) return 'file';
	const [, prefix, digits] = /^#?(\D{0,32})(\d+)$/.exec(text) ?? [];
	if (digits === undefined) return /^[\dA-Z-]+$/.test(text) ? `code of ${text.length}` : text;
	return prefix === '' ? `${digits.length} digits` : `${prefix.toLowerCase()}0`;
}

export const shapesGivenTo = memo(
	(run: Run) => new Set(argumentLeaves(run).map(({ text }) => shapeOf(text))),
);
