import { memoInSteps } from '../../../base/steps';
import type { Run } from '../../run';
import { guessLanguages } from '../language/detect';
import { indexWords, TextIndex } from '../text-index';
import { nameKey, sourcesIn, wordsKey, type Source } from './documents';

const OMISSION = /\.{3}|…|\[[^[\]]{0,40}\]/;

const shelfOf = memoInSteps(function* (run: Run) {
	const byName = new Map<string, Set<Source>>();
	for (const source of sourcesIn(run)) {
		for (const name of source.names) byName.set(name, (byName.get(name) ?? new Set()).add(source));
		yield;
	}
	return { byName, index: yield* TextIndex.of(sourcesIn(run)) };
});

/** The retrieved sources that a citation's name can mean. Several chunks may share one name. */
export function sourcesCalled(name: string, runs: Run[]): Source[] {
	const key = nameKey(name);
	const named = runs.flatMap((run) => [...(shelfOf(run).byName.get(key) ?? [])]);
	if (named.length > 0) return named;
	// "[2]" counts the sources, unless they have numbers for names.
	if (/^\d{1,3}$/.test(key)) {
		const all = runs.flatMap(sourcesIn);
		const areNumbered = all.some(({ names }) => names.some((other) => /^\d+$/.test(other)));
		return areNumbered || key === '0' ? [] : all.slice(Number(key) - 1, Number(key));
	}
	// A tool that returns plain text names its sources in that text, and a page may give a link.
	const accept = ({ entry }: { entry: Source }) => entry.names.length === 0 || name.includes('://');
	return runs.flatMap((run) => shelfOf(run).index.find(key, { accept })?.entry ?? []);
}

/** The source that holds a quotation. Words may be left out with "…" or put in with brackets. */
export function sourceOfQuote(quote: string, runs: Run[], among?: Source[]): Source | undefined {
	const parts = quote.split(OMISSION).map(wordsKey).filter(Boolean);
	const [first = '', ...rest] = parts;
	const permitted = among && new Set(among);
	const accept = ({ entry, offset }: { entry: Source; offset: number }) =>
		(permitted?.has(entry) ?? true) && followInOrder(entry.text, offset + first.length, rest);
	for (const run of runs) {
		const place = shelfOf(run).index.find(first, { accept });
		if (place) return place.entry;
	}
	return undefined;
}

/** An omission skips a passage, not a chapter. */
const MAX_OMITTED = 2000;

/** A negation this near to the words that were kept is part of their sentence. */
const NEGATION_REACH = 3;

function dropsNegation(omitted: string, kept: string): boolean {
	const words = indexWords(omitted);
	const [lexicon] = guessLanguages([
		{ pieces: [...words, ...indexWords(kept)], listed: false },
	]).bySentence;
	const near = [...words.slice(0, 1), ...words.slice(-NEGATION_REACH)];
	return near.some((word) => lexicon.senseOf(word)?.classes.includes('not'));
}

function followInOrder(text: string, start: number, parts: string[]): boolean {
	let position = start;
	return parts.every((part) => {
		const ahead = `${text.slice(position, position + MAX_OMITTED + part.length)} `;
		const found = ahead.indexOf(` ${part} `);
		position += found + part.length + 1;
		return found >= 0 && !dropsNegation(ahead.slice(0, found), part);
	});
}
