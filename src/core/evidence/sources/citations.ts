import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import phrases from '../data/en/sources.json';
import keyLists from '../data/source-keys.json';
import { proseOf, unwrapOutput } from '../prose';
import { indexWords } from '../text-index';
import { phrasePattern, plainKey } from '../words';
import { SOURCE_KEYS } from './documents';

/** A source that a reply names, words that it quotes, or both. */
export interface Citation {
	source?: string;
	quote?: string;
}

/** Fewer words in quotation marks are a name or a term. */
const MIN_QUOTED_WORDS = 4;
const CONTEXT = 80;
const MAX_NESTING = 4;
const QUOTATION = /(?<![^\s([:—])"([^"\n]+)"/g;
const ATTRIBUTION = phrasePattern(phrases.attributions);
const DRAFT = phrasePattern(phrases.drafts);
const LABELLED = /[[(]sources?: ?([^[\]()\n]{1,300})[\])]/gi;
const HEADING = /^(?:#{1,6} )?(?:sources?|references?|citations?):?$/i;
const ENTRY = /^(?:[-*•]|\d{1,3}[.)]) +/;
/** What may follow a source's name: a page, or a remark. */
const AFTER_NAME = / \(| [-–—] |[,:] /;
const MARKERS = [
	LABELLED,
	/(https?:\/\/[^\s<>"'()[\]]*[^\s<>"'()[\].,;:!?])/g,
	/(?<![\p{L}\p{N}])\[\^?((?:[\w.-]{0,60}\d[\w.-]{0,60}|[\w-]{1,60}\.[a-z]{2,4})(?:, ?[\w.-]{1,60}){0,20})\](?!\()/gu,
	/^\**sources?\**:\** ?([^[\]\n]{1,300})$/gim,
];

/**
 * The citations in a reply. Outside a retrieval workflow only the unmistakable ones count: there, a
 * link or words in quotation marks need not cite anything.
 */
export function citationsIn(output: JsonValue, isRetrieval: boolean): Citation[] {
	const markers = isRetrieval ? MARKERS : [LABELLED];
	const inProse = proseOf(output).flatMap((text) => [
		...[...sourcesNamed(text, markers), ...(isRetrieval ? sourcesListed(text) : [])].map(
			(source) => ({ source }),
		),
		...quotationsIn(text, markers, isRetrieval),
	]);
	return [...fieldsIn(unwrapOutput(output), 0), ...inProse];
}

function sourcesNamed(text: string, markers: RegExp[]): string[] {
	return markers
		.flatMap((marker) => Array.from(text.matchAll(marker), ([, names]) => names))
		.flatMap((names) => names.split(/; |, ?(?=[\w.-]+(?:,|$))/))
		.map((name) => name.trim());
}

/** The entries under a heading such as "Sources". A link or a mark among them is a citation already. */
function sourcesListed(text: string): string[] {
	const lines = text.split('\n').map((line) => line.replace(/\*\*|`/g, '').trim());
	const heading = lines.findIndex((line) => HEADING.test(line));
	const below = heading < 0 ? [] : lines.slice(heading + 1).filter(Boolean);
	const end = below.findIndex((line) => !ENTRY.test(line));
	return below
		.slice(0, end < 0 ? undefined : end)
		.filter((line) => sourcesNamed(line, MARKERS).length === 0)
		.map((line) => line.replace(ENTRY, '').split(AFTER_NAME)[0].replaceAll('"', ''));
}

function quotationsIn(text: string, markers: RegExp[], isRetrieval: boolean): Citation[] {
	return [...text.matchAll(QUOTATION)].flatMap(({ 0: all, 1: quote, index }) => {
		if (indexWords(quote).length < MIN_QUOTED_WORDS) return [];
		const before =
			text
				.slice(Math.max(0, index - CONTEXT), index)
				.split(/[.!?] /)
				.at(-1) ?? '';
		const [after] = text.slice(index + all.length, index + all.length + 4 * CONTEXT).split('\n');
		const credit = /^[.,]? ?([[(][^[\]()]*[\])])/.exec(after)?.[1] ?? '';
		const named = sourcesNamed(credit, markers);
		const isQuotation =
			named.length > 0 || ((isRetrieval || ATTRIBUTION.test(before)) && !DRAFT.test(before));
		return isQuotation ? [{ quote, source: named.length === 1 ? named[0] : undefined }] : [];
	});
}

/** `{ citations: [{ source, quote }] }`, `{ sources: ["…"] }` and the like. */
function fieldsIn(value: JsonValue, depth: number): Citation[] {
	if (depth > MAX_NESTING) return [];
	if (Array.isArray(value)) return value.flatMap((element) => fieldsIn(element, depth + 1));
	if (!isObject(value)) return [];
	const own = 'quote' in value && 'source' in value ? [citationOf(value)] : [];
	const nested = Object.entries(value).flatMap(([key, field]) => {
		if (!SOURCE_KEYS.citations.has(plainKey(key))) return fieldsIn(field, depth + 1);
		return [field].flat().map((entry) => {
			if (isObject(entry)) return citationOf(entry);
			return plainKey(key) === 'quotes' ? { quote: textOf(entry) } : { source: textOf(entry) };
		});
	});
	return [...own, ...nested].filter(({ source, quote }) => source ?? quote);
}

function citationOf(entry: JsonObject): Citation {
	const fields = new Map(Object.entries(entry).map(([key, value]) => [plainKey(key), value]));
	const first = (keys: string[]) => keys.map((key) => textOf(fields.get(key))).find(Boolean);
	return { source: first(keyLists.name), quote: first(keyLists.quote) };
}

function textOf(value: JsonValue | undefined): string | undefined {
	return typeof value === 'string' || typeof value === 'number'
		? `${value}`.trim() || undefined
		: undefined;
}
