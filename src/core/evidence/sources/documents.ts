import { append } from '../../../base/collections';
import { memoInSteps, type Steps } from '../../../base/steps';
import keyLists from '../data/source-keys.json';
import { argumentIndex, resultLeaves, type LeafHolder, type Leaf } from '../result/leaves';
import { RESULT_KEYS } from '../result/failure';
import type { Run } from '../../run';
import { indexWords } from '../text-index';
import { numberOf } from '../values';
import { plainKey, setsOf } from '../words';
import { normalize } from '../../../base/text';

export const SOURCE_KEYS = setsOf(keyLists);

/** One thing that a run retrieved. */
export interface Source {
	run: Run;
	/** What it may be cited as, each as `nameKey` spells it. The most specific comes first. */
	names: string[];
	/** Its words, as `wordsKey` spells them. */
	text: string;
	score?: number;
}

/** Quotations are compared by their words, whatever the case, spacing and punctuation. */
export function wordsKey(text: string): string {
	return indexWords(normalize(text, 'NFKC')).join(' ');
}

/** A name without what people vary when they cite it: the scheme, a fragment, a page. */
export function nameKey(name: string): string {
	const bare = name
		.trim()
		.slice(0, 2000)
		.replace(/^https?:\/\/(?:www\.)?([^#]*).*/is, '$1')
		.replace(/[,(] ?(?:pp?\.|pages?|section|§) ?\d.{0,20}$/i, '');
	return wordsKey(bare);
}

/** The documents in a result. A result that has none is a source as a whole, or row by row. */
export const sourcesIn = memoInSteps(function* (run: Run): Steps<Source[]> {
	const leaves: Leaf[] = [];
	const documents = new Set<LeafHolder | undefined>();
	for (const leaf of resultLeaves(run)) {
		yield;
		if (repeatsInput(run, leaf)) continue;
		leaves.push(leaf);
		const name = plainKey(leaf.key);
		if (SOURCE_KEYS.text.has(name) || SOURCE_KEYS.score.has(name)) {
			documents.add(outerOf(leaf.holder));
		}
	}
	const groups = new Map<LeafHolder | undefined, Leaf[]>();
	for (const leaf of leaves) {
		let root = leaf.holder;
		while (root?.parent && !documents.has(root)) root = root.parent;
		if (documents.size === 0 || documents.has(root)) append(groups, root, leaf);
	}
	const sources: Source[] = [];
	for (const group of groups.values()) sources.push(yield* sourceOf(run, group));
	return sources;
});

/** In `{ document: { pageContent }, score }` the two objects are one source. */
function outerOf(holder: LeafHolder | undefined): LeafHolder | undefined {
	let outer = holder;
	while (outer?.parent && SOURCE_KEYS.inner.has(plainKey(outer.key))) outer = outer.parent;
	return outer;
}

function repeatsInput(run: Run, { key, text }: Leaf): boolean {
	const name = plainKey(key);
	if (SOURCE_KEYS.name.has(name)) return false;
	return RESULT_KEYS.echoKeys.has(name) || argumentIndex(run).find(text, {})?.entry.text === text;
}

function* sourceOf(run: Run, leaves: Leaf[]): Steps<Source> {
	const byKey = new Map<string, Leaf[]>();
	const texts: string[] = [];
	let score: Leaf | undefined;
	for (const leaf of leaves) {
		const key = plainKey(leaf.key);
		append(byKey, key, leaf);
		texts.push(wordsKey(leaf.text));
		if (SOURCE_KEYS.score.has(key)) score ??= leaf;
		yield;
	}
	const written = keyLists.name.flatMap((key) => byKey.get(key) ?? []);
	const names = written.flatMap(({ text }) => {
		const file = text.includes('://') ? text : text.slice(text.lastIndexOf('/') + 1);
		return [text, file, file.replace(/\.[a-z]{2,4}$/i, '')];
	});
	return {
		run,
		names: [...new Set(names.map(nameKey))].filter((name) => name !== ''),
		text: texts.join(' | '),
		score: score && numberOf(score.value),
	};
}
