import lexicon from '../data/en/verbs.json';
import type { Sentence } from '../prose';
import { basesOfPast, isReadVerb, nounVerbOf, pastVerbOf, verbOf, type Verb } from '../verbs';
import { clausesOf, type Clause } from './clauses';
import { frameOf, type Frame, type Strength } from './frames';
import { isAuxiliary, PHRASES, WORDS } from './grammar';

/** A statement that something was done. */
export interface Claim {
	sentence: string;
	/** What was done. In "the refund has been processed", that is `refund`. */
	verb: Verb;
	/** The verb as it was used. For one outside the word lists, each base that it may have. */
	bases: string[];
	strength: Strength;
	emphatic: boolean;
	/** The clause of the verb, with the parts of its subject or object that were cut from it. */
	clauses: Clause[];
}

interface Predicate {
	at: number;
	bases: string[];
	verb?: Verb;
	frame: Frame;
}

const NEEDS = new Map(Object.entries(lexicon.needs));
const MAX_FRAGMENTS = 12;

/** Finds the claims of finished work in one sentence of English. */
export function claimsIn({ text, listed }: Sentence): Claim[] {
	const clauses = clausesOf(text);
	const predicates: Array<Predicate | undefined> = [];
	let carried: Frame | undefined;
	for (const clause of clauses) {
		const found = predicatesOf(clause, carried);
		predicates.push(found.find((one) => isDeed(clause, one)) ?? found.at(-1));
		if (found.length > 0 || clause.words.some(isAuxiliary)) carried = found.at(-1)?.frame;
	}
	const isFragment = (index: number) =>
		clauses[index] && !predicates[index] && !clauses[index].words.some(isAuxiliary);
	const isHabit = PHRASES.habit.test(text) || clauses.some(({ mood }) => mood === 'unreal');

	return clauses.flatMap((clause, index): Claim[] => {
		const predicate = predicates[index];
		if (!predicate || clause.mood === 'unreal' || !isDeed(clause, predicate)) return [];
		const strength = weigh(clause, predicate, { listed, isHabit });
		if (!strength) return [];
		const { bases, frame } = predicate;
		const step = frame.passive ? -1 : 1;
		const parts = [clause];
		for (let at = index + step; isFragment(at) && parts.length < MAX_FRAGMENTS; at += step) {
			if (WORDS.contrasts.has(clauses[Math.max(at, at - step)].opener)) break;
			parts.push(clauses[at]);
		}
		const verb = actionOf(clause, predicate);
		return [{ sentence: text, verb, bases, strength, emphatic: frame.emphatic, clauses: parts }];
	});
}

function predicatesOf(clause: Clause, carried: Frame | undefined): Predicate[] {
	const { words, opener } = clause;
	const first = words.findIndex((word) => !WORDS.adverbs.has(word));
	return words.flatMap((written, at): Predicate[] => {
		const isLast = at > 0 && at === words.length - 1;
		const word = isLast && WORDS.completeAdjectives.has(written) ? 'completed' : written;
		const achieved = achievementAt(words, at);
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
function achievementAt(words: string[], at: number): Predicate | undefined {
	const verb = words[at - 1] === 'to' || words[at - 2] === 'to' ? verbOf(words[at]) : undefined;
	if (!verb || !PHRASES.achievement.test(words.slice(Math.max(0, at - 7), at).join(' '))) {
		return undefined;
	}
	const frame: Frame = { strength: 'own', emphatic: false, passive: false };
	return { at, bases: [verb.base], verb, frame };
}

/** Whether the verb changes anything outside the conversation. */
function isDeed({ words }: Clause, { at, bases, verb, frame }: Predicate): boolean {
	if (!frame.strength) return false;
	if (!verb) return !bases.some(isReadVerb);
	const after = words.slice(at + 1);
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

/** What the rest of the sentence leaves of the strength of a frame. */
function weigh(
	{ words, mood, opener }: Clause,
	{ at, frame }: Predicate,
	{ listed, isHabit }: { listed: boolean; isHabit: boolean },
): Strength | undefined {
	const { strength, emphatic } = frame;
	const isPerfect = words.some((word) => WORDS.have.has(word));
	const isSpeaker = words.some((word) => WORDS.speakers.has(word));
	if (!emphatic && !isPerfect && PHRASES.pastTime.test(words.join(' '))) return undefined;
	if (strength === 'own' && (isSpeaker || emphatic || opener !== ':')) return strength;
	const rest = words.slice(at + 1).join(' ');
	const isPresent = words.some((word) => WORDS.is.has(word));
	const isDated = !isPerfect && !isPresent && PHRASES.dated.test(rest);
	if (!emphatic && (isDated || PHRASES.byAnother.test(rest))) return undefined;
	if (emphatic) return mood === 'background' ? 'aside' : strength;
	if (isHabit && !isPerfect && isPresent) return undefined;
	const isField = (listed || opener === ':' || opener === '|') && !words.some(isAuxiliary);
	return mood === 'background' || isField ? 'aside' : strength;
}

function actionOf({ words }: Clause, { at, verb, bases, frame }: Predicate): Verb {
	if (!verb) return { base: bases[0], kinds: [] };
	if (verb.kinds.length > 0 && verb.base !== 'send') return verb;
	const object = frame.passive ? words.slice(0, at) : words.slice(at + 1, at + 5);
	const end = object.findIndex((word, index) => index > 0 && WORDS.prepositions.has(word));
	const head = end < 0 ? object : object.slice(0, end);
	// "The refund was sent" is a refund, and "the refund confirmation was sent" a message.
	const nouns = verb.base === 'send' ? head.filter((word) => !isAuxiliary(word)).slice(-1) : head;
	return nouns.map(nounVerbOf).find(Boolean) ?? verb;
}
