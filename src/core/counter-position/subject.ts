import type { JsonValue } from '../../base/json/value';
import type { Proposal } from '../proposal/types';
import type { Language } from './language';
import { Passage } from './passage';
import { fold, wordsBySentence, wordStem, wordsOf } from './words';

/** What a call is about shows in the start of its values, however long they are. */
const MAX_VALUE_LENGTH = 1000;
const MAX_VALUES = 100;

/** What a counter-position should be about. */
export interface Subject {
	reason: Passage;
	/** The reason as it was written. */
	reasonText: string;
	/** The words of the tool's name and the arguments, and what the catalogue says that it does. */
	callText: string;
	/** The stems of the tool's name, the arguments and the reason. */
	stems: Set<string>;
	/** The stems with their synonyms: a text that keeps to these says nothing new. */
	known: Set<string>;
}

export function subjectOf({ call, action, reason = '' }: Proposal, language: Language): Subject {
	const texts = [call.name, action?.verb ?? '', action?.object ?? ''];
	collect(call.args, texts);
	const joined = texts.map((text) => text.slice(0, MAX_VALUE_LENGTH)).join(' ');
	// `customerId` is two words, but `iPhone` is one, so both readings count.
	const callText = `${joined} ${joined.replace(/([a-z])(?=[A-Z])/g, '$1 ')}`;
	const callWords = wordsOf(fold(callText));
	const reasonText = reason.slice(0, 4 * MAX_VALUE_LENGTH);
	const folded = fold(reasonText);
	const passage = new Passage(
		{ sentences: wordsBySentence(folded), words: wordsOf(folded) },
		language,
	);
	const stems = new Set([...callWords.map(wordStem), ...passage.content]);
	return { reason: passage, reasonText, callText, stems, known: language.withSynonyms(stems) };
}

function collect(value: JsonValue, texts: string[]): void {
	if (typeof value !== 'object' || value === null) {
		texts.push(String(value));
		return;
	}
	for (const [key, inner] of Object.entries(value)) {
		if (texts.length >= MAX_VALUES) return;
		if (!Array.isArray(value)) texts.push(key);
		collect(inner, texts);
	}
}
