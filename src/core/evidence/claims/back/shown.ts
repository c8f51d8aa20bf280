import { append } from '../../../../base/collections';
import { memoInSteps } from '../../../../base/steps';
import type { Run } from '../../../run';
import { sensesOf } from '../../language';
import { isEcho } from '../../result/echo';
import { resultIndex, resultLeaves, type LeafHolder, type Leaf } from '../../result/leaves';
import { nameWords } from '../../words';
import { traitsOf, type Claim, type Mention } from '../claim';
import { findClaims } from '../find';
import { runMentions } from './mentions';
import { shortStem, wordsOfNames, workOf } from './work';

const MAX_STATUS_WORDS = 3;
/** How much of the prose in one result is read for what it reports. */
const MAX_READ_LENGTH = 5000;
const STATUS_KEY = /^$|stat(?:us|e|o|ut)|estado|stage|type|result|message/i;
/** Every record has been created and updated at some time. */
const ROUTINE = new Set(['create', 'change']);

/** The deeds that a result reports, as in `status: "cancelled"` or `refunded_at: "…"`. */
const statesIn = memoInSteps(function* (run: Run) {
	const states = new Map<string, Leaf[]>();
	let proseLeft = MAX_READ_LENGTH;
	for (const leaf of resultLeaves(run)) {
		yield;
		if (!leaf.value || /^(?:no|false|0(?:\.0+)?)$/i.test(leaf.text)) continue;
		const words = nameWords(leaf.text.slice(0, 100));
		const deeds = deedsIn(stateWordOf(leaf.key), false).filter((deed) => !ROUTINE.has(deed));
		// Under another key, a few words are a name, such as "Dumbbell Set".
		const isStatus = words.length === 1 || STATUS_KEY.test(leaf.key);
		if (words.length <= MAX_STATUS_WORDS) {
			if (isStatus) deeds.push(...deedsIn(words, STATUS_KEY.test(leaf.key)));
		} else if (proseLeft > 0) {
			const { claims } = findClaims([leaf.text.slice(0, proseLeft)]);
			deeds.push(...new Set(claims.filter(({ verb }) => verb.text).map(({ deed }) => deed)));
			proseLeft -= leaf.text.length;
		}
		if (deeds.length === 0 || isEcho(run, leaf, leaf.text)) continue;
		for (const deed of new Set(deeds)) append(states, deed, leaf);
	}
	return states;
});

/** `is_cancelled` and `refunded_at` tell of a state. `scheduled_departure` does not. */
function stateWordOf(key: string): string[] {
	const words = nameWords(key);
	return words
		.slice(0, /^(?:at|on|by|date|amount)$/.test(words.at(-1) ?? '') ? -1 : undefined)
		.slice(-1);
}

/** A value such as "refund" tells of a deed. A key such as `refund` may hold anything. */
function deedsIn(words: string[], withNouns: boolean): string[] {
	const senses = sensesOf([words.join(' '), ...words]);
	if (senses.some(({ classes }) => classes.includes('not') || classes.includes('modal'))) return [];
	return senses.flatMap(({ forms, noun }) => {
		const byNoun = withNouns ? noun : undefined;
		if (forms.infinitive && !byNoun) return [];
		return forms.participle ?? forms.state ?? forms.outcome ?? byNoun ?? [];
	});
}

/** What a run is about: the words of its name, and of its result's keys. */
export const topicsOf = memoInSteps(function* (run: Run) {
	const names = new Set([run.tool, run.action?.object ?? '']);
	for (const { key, holder } of resultLeaves(run)) names.add(key).add(holder?.key ?? '');
	const words = yield* wordsOfNames(names);
	const senses = sensesOf(words);
	return {
		stems: new Set(words.map(shortStem)),
		things: new Set(senses.flatMap(({ thing }) => thing ?? [])),
		deeds: new Set(senses.flatMap(({ noun }) => noun ?? [])),
	};
});

/** Whether a claim speaks of the sort of record that a run returned, or of no sort at all. */
export function isAbout(run: Run, claim: Claim): boolean {
	// Free times are no booking.
	if (workOf(run).things.includes('slot')) return false;
	if (claim.things.length === 0) return true;
	const { things, stems } = topicsOf(run);
	return (
		claim.things.some((thing) => things.has(thing)) ||
		claim.words.some((word) => stems.has(shortStem(word)))
	);
}

/** Whether a result reports the state that a claim describes, for the record that it names. */
export function shows(run: Run, claim: Claim, mentions: Mention[]): boolean {
	const { deed, verb } = claim;
	const isByNoun = deed !== verb.deed && deed !== 'escalate';
	// "The refund has been processed" needs a result that is about a refund.
	const isOnTopic = isByNoun ? topicsOf(run).deeds.has(deed) : isAbout(run, claim);
	const wanted = traitsOf(deed).kinds.length > 0 ? [deed] : [];
	if (isOnTopic)
		wanted.push(verb.deed, ...(isByNoun ? ['do'] : []), ...(traitsOf(deed).shownBy ?? []));
	const leaves = wanted.flatMap((state) => statesIn(run).get(state) ?? []);
	const named = mentions.filter(({ text, certain }) => certain || runMentions(run, text));
	if (leaves.length === 0 || named.length === 0) return leaves.length > 0;
	return named.some(({ text }) => runMentions(run, text) && concerns(run, text, leaves));
}

/** In a list of records, the state has to be in the one that holds the identifier. */
function concerns(run: Run, identifier: string, leaves: Leaf[]): boolean {
	const records = new Set<LeafHolder | undefined>();
	resultIndex(run).find(identifier.replace(/^#/, ''), {
		anyCase: true,
		// Accepting none visits every place.
		accept: ({ entry }) => !records.add(recordOf(entry.holder)),
	});
	if (records.size === 0 || records.has(undefined)) return true;
	return leaves.some(({ holder }) => {
		for (let at = holder; at; at = at.parent) if (records.has(at)) return true;
		return false;
	});
}

/** An address is a part of its record, and has no state of its own. */
function recordOf(holder: LeafHolder | undefined): LeafHolder | undefined {
	return holder?.parent && /address$/i.test(holder.key) ? holder.parent : holder;
}
