import grammar from '../data/en/claims.json';
import { append, memo } from '../collections';
import { isEcho } from '../result/echo';
import { argumentIndex, resultIndex, resultLeaves, type Holder, type Leaf } from '../result/leaves';
import type { Run } from '../../run';
import { indexWords } from '../text-index';
import { readToolName } from '../tools';
import { basesOfPast, lemma } from '../verbs';
import { nameWords } from '../words';
import type { Claim } from './detect';
import { isAuxiliary, WORDS } from './grammar';
import { isIn, runMentions, type Mention } from './mentions';

const SHOWN_BY = new Map(Object.entries(grammar.shownBy));
const MAX_STATUS_WORDS = 3;
/** Every record has been created and updated at some time. */
const ROUTINE = /^(?:created|updated|modified|changed)$/;

/** The states that a result reports, as in `status: "cancelled"` or `refunded_at: "…"`. */
const statesIn = memo((run: Run) => {
	const states = new Map<string, Leaf[]>();
	for (const leaf of resultLeaves(run)) {
		for (const state of new Set(statesOf(run, leaf))) append(states, state, leaf);
	}
	return states;
});

function statesOf(run: Run, leaf: Leaf): string[] {
	const { key, value, text } = leaf;
	if (!value || /^(?:no|false|0(?:\.0+)?)$/i.test(text)) return [];
	const words = indexWords(text);
	const isStatus = words.length <= MAX_STATUS_WORDS;
	// "was cancelled" reports a state, and "can be cancelled" a rule.
	const stated = words.filter((_word, at) =>
		isStatus ? !WORDS.beforeNoState.has(words[at - 1]) : WORDS.beforeState.has(words[at - 1]),
	);
	const named = nameWords(key).filter(
		(word) => basesOfPast(word).length > 0 && !ROUTINE.test(word),
	);
	const news = [...new Set(stated)].filter((word) => !isEcho(run, leaf, word));
	return [...news, ...named].flatMap((word) => {
		const bases = basesOfPast(word);
		return bases.length > 0
			? [word, `did ${lemma(word)}`, ...bases.map((base) => `did ${base}`)]
			: [word];
	});
}

const topicsOf = memo((run: Run) => {
	const keys = new Set(
		resultLeaves(run).flatMap(({ key, text, holder }) => [
			key === 'type' ? text : key,
			holder?.key ?? '',
		]),
	);
	return new Set([...readToolName(run.tool).lemmas, ...[...keys].flatMap(nameWords).map(lemma)]);
});

/** Whether a claim speaks of the sort of thing that a run returned, or of "it". */
export function isAbout(run: Run, { clauses }: Claim): boolean {
	const words = clauses.flatMap((clause) => clause.words);
	const isImplied = WORDS.pronouns.has(words[0]) || isAuxiliary(words[0]);
	return isImplied || words.some((word) => topicsOf(run).has(lemma(word)));
}

/** "I opened config.yml" and "I ran the command" can tell of a lookup. "I opened a ticket" cannot. */
export function isLookingAt(run: Run, { verb, object }: Claim): boolean {
	const word = object.find((one) => !/^(?:the|your)$/.test(one));
	if (word === undefined || !WORDS.looking.has(verb.base)) return false;
	return readToolName(run.tool).lemmas.has(lemma(word)) || isIn(argumentIndex(run), word);
}

/** Whether a result reports the state that a claim describes, for the record that it names. */
export function shows(run: Run, claim: Claim, mentions: Mention[]): boolean {
	const { verb, bases, clauses } = claim;
	const wanted = [`did ${lemma(verb.base)}`, ...(SHOWN_BY.get(verb.base) ?? [])];
	// "The refund has been processed" needs a result that is about a refund.
	const isByNoun = !bases.includes(verb.base);
	const topics = isByNoun ? [verb.base] : clauses.flatMap(({ words }) => words);
	if (topics.some((word) => topicsOf(run).has(lemma(word)))) {
		wanted.push(...bases.map((base) => `did ${base}`));
		if (isByNoun || verb.kinds.length === 0) wanted.push(...(SHOWN_BY.get('any') ?? []));
	}
	const leaves = wanted.flatMap((state) => statesIn(run).get(state) ?? []);
	const named = mentions.filter(({ text, certain }) => certain || runMentions(run, text));
	if (leaves.length === 0 || named.length === 0) return leaves.length > 0;
	return named.some(({ text }) => runMentions(run, text) && concerns(run, text, leaves));
}

/** In a list of records, the state has to be in the one that holds the identifier. */
function concerns(run: Run, identifier: string, leaves: Leaf[]): boolean {
	const records = new Set<Holder | undefined>();
	resultIndex(run).find(identifier.replace(/^#/, ''), {
		anyCase: true,
		accept: ({ entry }) => !records.add(recordOf(entry.holder)),
	});
	if (records.size === 0 || records.has(undefined)) return true;
	return leaves.some(({ holder }) => {
		for (let at = holder; at; at = at.parent) if (records.has(at)) return true;
		return false;
	});
}

/** An address is a part of its record, and has no state of its own. */
function recordOf(holder: Holder | undefined): Holder | undefined {
	return holder?.parent && /address$/i.test(holder.key) ? holder.parent : holder;
}
