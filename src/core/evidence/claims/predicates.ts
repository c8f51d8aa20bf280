import lexicon from '../data/en/verbs.json';
import { basesOfPast, isReadVerb, nounVerbOf, pastVerbOf, verbOf, type Verb } from '../verbs';
import type { Clause } from './clauses';
import { frameOf, type Frame } from './frames';
import { isAuxiliary, PHRASES, WORDS } from './grammar';

/** A past-tense verb in a clause. */
export interface ClausePredicate {
	at: number;
	bases: string[];
	verb?: Verb;
	frame: Frame;
}

const NEEDS = new Map(Object.entries(lexicon.needs));

/** `carried` is the frame of the last verb before this clause. */
export function predicatesOf(clause: Clause, carried: Frame | undefined): ClausePredicate[] {
	const { words, opener } = clause;
	const first = words.findIndex((word) => !WORDS.adverbs.has(word));
	return words.flatMap((written, at): ClausePredicate[] => {
		const isLast = at > 0 && at === words.length - 1;
		const word = isLast && WORDS.completeAdjectives.has(written) ? 'completed' : written;
		const achieved = achievementAt(words, at) ?? newStateAt(words, at);
		if (achieved) return [achieved];
		const bases = basesOfPast(word);
		if (bases.length === 0) return [];
		const verb = pastVerbOf(word);
		// In "I've cancelled it and refunded you", the second verb shares the frame of the first.
		const shares = at === first && (WORDS.joiners.has(opener) || opener === ',');
		const frame = shares && carried ? carried : frameOf(clause, at, verb?.base ?? '');
		return frame ? [{ at, bases: verb ? [verb.base] : bases, verb, frame }] : [];
	});
}

/** "I was able to cancel it", "we managed to send it" */
function achievementAt(words: string[], at: number): ClausePredicate | undefined {
	const verb = words[at - 1] === 'to' || words[at - 2] === 'to' ? verbOf(words[at]) : undefined;
	if (!verb || !PHRASES.achievement.test(words.slice(Math.max(0, at - 7), at).join(' '))) {
		return undefined;
	}
	const frame: Frame = { strength: 'own', emphatic: false, passive: false };
	return { at, bases: [verb.base], verb, frame };
}

/** "Your address is now …" or "the line is active again" has no verb of doing, but is false if the change failed. */
function newStateAt(words: string[], at: number): ClausePredicate | undefined {
	const isVerb = WORDS.is.has(words[at]) || (words[at - 1] === 'now' && words[at].endsWith('s'));
	if (!isVerb || !WORDS.determiners.has(words[0])) return undefined;
	const isNew = [words[at - 1], words[at + 1]].includes('now') || words.at(-1) === 'again';
	if (!isNew || words.slice(at).some((word) => WORDS.negations.has(word) || pastVerbOf(word)))
		return undefined;
	const frame: Frame = { strength: 'aside', emphatic: false, passive: true };
	return { at, bases: ['apply'], verb: verbOf('apply'), frame };
}

/** "You're good to go" names no deed. Like an unknown verb, it counts only beside a hidden failure. */
export function assuranceIn({ words }: Clause): ClausePredicate | undefined {
	if (!PHRASES.assurance.test(words.join(' ')) || words.some((word) => WORDS.negations.has(word)))
		return undefined;
	return { at: 0, bases: ['assure'], frame: { strength: 'own', emphatic: false, passive: true } };
}

/** Whether the verb changes anything outside the conversation. */
export function isDeed({ words }: Clause, { at, bases, verb, frame }: ClausePredicate): boolean {
	if (!frame.strength) return false;
	if (!verb) return !bases.some(isReadVerb);
	const after = words.slice(at + 1);
	if (WORDS.negations.has(after[0])) return false;
	if (NEEDS.get(verb.base)?.every((particle) => !after.includes(particle))) return false;
	if (verb.kinds.length > 0 && !WORDS.composing.has(verb.base)) return true;
	// "I've put together a summary", "the search has completed", "I've added the steps below"
	const end = after.findIndex((word) => WORDS.prepositions.has(word));
	const object = frame.passive ? words.slice(0, at).slice(-5) : after.slice(0, end < 0 ? 4 : end);
	const isReport = verb.base === 'confirm' && after[0] === 'that';
	const isHarmless = verb.base !== 'send' && object.some((word) => WORDS.harmlessObjects.has(word));
	return !isReport && !isHarmless && !(verb.kinds.length > 0 && after.some(isDeictic));
}

const isDeictic = (word: string) => WORDS.deictics.has(word);

/** The words for what a predicate acts on, up to a preposition. */
export function objectWords({ words }: Clause, { at, frame }: ClausePredicate): string[] {
	const object = frame.passive ? words.slice(0, at) : words.slice(at + 1, at + 5);
	const end = object.findIndex((word, index) => index > 0 && WORDS.prepositions.has(word));
	return object
		.slice(0, end < 0 ? undefined : end)
		.filter((word) => !isAuxiliary(word) && !WORDS.adverbs.has(word));
}

/** The action that a predicate names. After a verb such as "process", its object tells. */
export function actionOf({ verb, bases }: ClausePredicate, object: string[]): Verb {
	if (!verb) return { base: bases[0], kinds: [] };
	if (verb.kinds.length > 0 && !WORDS.objectDecides.has(verb.base)) return verb;
	// "The refund was sent" is a refund, and "the refund confirmation was sent" a message.
	const nouns = verb.kinds.length > 0 ? object.slice(-1) : object;
	return nouns.map(nounVerbOf).find(Boolean) ?? verb;
}
