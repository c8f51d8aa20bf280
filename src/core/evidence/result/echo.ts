import { memo } from '../../../base/collections';
import { memoInSteps } from '../../../base/steps';
import phrases from '../data/en/results.json';
import type { Run } from '../../run';
import { indexWords } from '../text-index';
import { plainKey } from '../words';
import { isBookkeeping, RESULT_KEYS } from './failure';
import { argumentIndex, argumentLeaves, resultLeaves, type LeafHolder, type Leaf } from './leaves';

const FILLER = new Set(phrases.filler);

/**
 * Whether `value`, found in a result at `leaf`, is only the agent's own input coming back. It is
 * more than that when it comes back as part of a record: beside something that the agent did not send.
 */
export function isEcho(run: Run, leaf: Leaf, value: string): boolean {
	const selected = selectedConstants(run);
	if (selected === 'everything') return true;
	if (!argumentIndex(run).find(value, { anyCase: true })) return false;
	if (selected.has(value) || passesItemOn(run) || isUnder(leaf, RESULT_KEYS.echoKeys)) return true;
	if (leaf.text !== value) return isOnlyRepetition(run)(leaf);
	const { holders, atTop } = placesWithNews(run);
	return leaf.holder ? !holders.has(leaf.holder) && !hasBlankField(run, leaf.holder) : !atTop;
}

/** A node that only filters hands on the item that the agent gave it, with n8n's id for the call. */
const passesItemOn = memo((run: Run) => resultLeaves(run).some(({ key }) => key === 'toolCallId'));

/** Remembered by leaf, since a value may stand in one long text many times. */
const isOnlyRepetition = memo((run: Run) =>
	memo((leaf: Leaf) => repeatsProse(run, leaf) || !isNews(run, leaf)),
);

function isUnder(leaf: Leaf, keys: ReadonlySet<string>): boolean {
	for (let at: LeafHolder | undefined = leaf.holder; at; at = at.parent) {
		if (keys.has(plainKey(at.key))) return true;
	}
	return keys.has(plainKey(leaf.key));
}

/** Whether a leaf says anything that the arguments did not. */
function isNews(run: Run, leaf: Leaf): boolean {
	if (typeof leaf.value === 'boolean') return leaf.key !== '';
	const sent = argumentIndex(run);
	return indexWords(leaf.text).some((word) => !sent.hasWord(word) && !FILLER.has(word));
}

const placesWithNews = memoInSteps(function* (run: Run) {
	const holders = new Set<LeafHolder>();
	let atTop = false;
	for (const leaf of resultLeaves(run)) {
		yield;
		if (isBookkeeping([plainKey(leaf.key), leaf.value]) || !isNews(run, leaf)) continue;
		atTop = true;
		for (let at = leaf.holder; at && !holders.has(at); at = at.parent) holders.add(at);
	}
	return { holders, atTop };
});

/**
 * A record's other fields may all be 0 or null. Beside an empty list, or under a name such as
 * `result`, they say instead that nothing was found.
 */
function hasBlankField(run: Run, { object }: LeafHolder): boolean {
	const fields = Object.entries(object);
	if (fields.some(([, value]) => Array.isArray(value) && value.length === 0)) return false;
	const tool = plainKey(run.tool);
	return fields.some(([name, value]) => {
		const key = plainKey(name);
		const isForTheAnswer =
			RESULT_KEYS.payloadKeys.has(key) || (value === null && tool.endsWith(key));
		const isOfTheCall = isBookkeeping([key, value]) && key !== 'total' && key !== 'count';
		return (
			(value === null || value === 0) && !isForTheAnswer && !isOfTheCall && !(name in run.args)
		);
	});
}

const MIN_PROSE_WORDS = 4;
const MAX_PROSE_ARGUMENTS = 8;

const proseArguments = memo((run: Run) =>
	argumentLeaves(run)
		.filter(({ text }) => text.split(' ', MIN_PROSE_WORDS).length === MIN_PROSE_WORDS)
		.slice(0, MAX_PROSE_ARGUMENTS),
);

function repeatsProse(run: Run, leaf: Leaf): boolean {
	return proseArguments(run).some(({ text }) => leaf.text.includes(text));
}

/** The constants in a query's select list. A query that reads no table returns nothing else. */
const selectedConstants = memo((run: Run): Set<string> | 'everything' => {
	const query = argumentLeaves(run).find(({ text }) => /^\s*select\s+\S/i.test(text))?.text;
	if (query === undefined) return new Set();
	const from = query.search(/\bfrom\b/i);
	// A function with a name of its own, such as nextval(…), may read the database.
	if (from < 0 && /^\s*select\s+['"\d]/i.test(query)) return 'everything';
	const list = from < 0 ? query : query.slice(0, from);
	return new Set(Array.from(list.matchAll(/'([^']*)'|\b\d+\b/g), ([all, text]) => text ?? all));
});
