import { isObject, type JsonValue } from '../../../base/json/value';
import phrases from '../data/en/sources.json';
import { proseOf, sentencesOf, unwrapOutput } from '../prose';
import { anyOf, phrasePattern } from '../words';

const PLAIN = new RegExp(
	String.raw`\b${anyOf(phrases.noAnswer)}(?:[.,;!]|$| based on)|\b${anyOf(phrases.noAnswerAnywhere)}\b`,
	'i',
);
const NOT_FOUND = phrasePattern(phrases.notInSources);
const SOURCES_SILENT = new RegExp(
	String.raw`\b${anyOf(phrases.sourceNouns)} (?:\w+ ){0,2}${anyOf(phrases.silences)} `,
	'i',
);

/**
 * Whether a reply opens by saying that it has no answer. Outside a retrieval workflow, "I couldn't
 * find your order" and "I don't know, which one do you mean?" are ordinary conversation.
 */
export function saysItDoesNotKnow(output: JsonValue, isRetrieval: boolean): boolean {
	const value = unwrapOutput(output);
	const answer = isObject(value) && 'answer' in value ? value.answer : value;
	const texts = proseOf(answer);
	const sentences = texts.flatMap(sentencesOf).map(({ text }) => text);
	// An apology may come first.
	const opening = sentences.slice(0, /sorry|apolog/i.test(sentences[0] ?? '') ? 2 : 1).join(' ');
	if (!isRetrieval) return PLAIN.test(opening) && !texts.some((text) => text.includes('?'));
	const isBlank = answer === null || answer === '';
	return isBlank || [PLAIN, NOT_FOUND, SOURCES_SILENT].some((pattern) => pattern.test(opening));
}
