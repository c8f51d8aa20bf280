import type { Sentence } from '../prose';
import type { Verb } from '../verbs';
import { clausesIn, type Clause } from './clauses';
import type { Frame, Strength } from './frames';
import { isAuxiliary, PHRASES, WORDS } from './grammar';
import {
	actionOf,
	assuranceIn,
	isDeed,
	objectWords,
	predicatesOf,
	type ClausePredicate,
} from './predicates';

/** A statement that something was done. */
export interface Claim {
	sentence: string;
	/** What was done. In "the refund has been processed", that is `refund`. */
	verb: Verb;
	/** The verb as it was used. For one outside the word lists, each base that it may have. */
	bases: string[];
	/** The words for what was acted on. */
	object: string[];
	strength: Strength;
	emphatic: boolean;
	/** The clause of the verb, with the parts of its subject or object that were cut from it. */
	clauses: Clause[];
}

const MAX_FRAGMENTS = 12;

/** Finds the claims of finished work in one sentence of English. */
export function claimsIn(sentence: Sentence): Claim[] {
	const { text, listed } = sentence;
	const clauses = clausesIn(sentence);
	const predicates: Array<ClausePredicate | undefined> = [];
	let carried: Frame | undefined;
	for (const clause of clauses) {
		const found = predicatesOf(clause, carried);
		const deeds = found.filter((one) => isDeed(clause, one));
		predicates.push(deeds.find(({ verb }) => verb) ?? deeds.at(0) ?? found.at(-1));
		if (found.length > 0 || clause.words.some(isAuxiliary)) carried = found.at(-1)?.frame;
		// A verb that shares the frame of a condition asserts no more than the condition does.
		if (carried && found.length > 0 && clause.mood === 'unreal')
			carried = { ...carried, strength: undefined };
	}
	const isFragment = (index: number) =>
		clauses[index] && !predicates[index] && !clauses[index].words.some(isAuxiliary);
	const isConditional = clauses.some(({ mood }) => mood === 'unreal');
	const isHabit = isConditional || PHRASES.habit.test(text);

	return clauses.flatMap((clause, index): Claim[] => {
		const predicate = predicates[index] ?? (isConditional ? undefined : assuranceIn(clause));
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
		const object = objectWords(clause, predicate);
		const verb = actionOf(predicate, object);
		const { emphatic } = frame;
		return [{ sentence: text, verb, bases, object, strength, emphatic, clauses: parts }];
	});
}

/** What the rest of the sentence leaves of the strength of a frame. */
function weigh(
	{ words, mood, opener }: Clause,
	{ at, frame }: ClausePredicate,
	{ listed, isHabit }: { listed: boolean; isHabit: boolean },
): Strength | undefined {
	const { strength, emphatic } = frame;
	const isPerfect = words.some((word) => WORDS.have.has(word));
	const isSpeaker = words.some((word) => WORDS.speakers.has(word));
	if (!emphatic && !isPerfect && PHRASES.pastTime.test(words.join(' '))) return undefined;
	if (strength === 'own' && (isSpeaker || emphatic || opener !== ':')) return strength;
	if (strength === 'past' && WORDS.descriptions.has(`${words[at]} ${words[at + 1]}`))
		return 'aside';
	const rest = words.slice(at + 1).join(' ');
	const isPresent = words.some((word) => WORDS.is.has(word));
	const isDated = !words.includes('been') && !isPresent && PHRASES.dated.test(rest);
	if (!emphatic && (isDated || PHRASES.byAnother.test(rest))) return undefined;
	if (emphatic) return mood === 'background' ? 'aside' : strength;
	if (isHabit && !isPerfect && isPresent) return undefined;
	const isField = (listed || opener === ':' || opener === '|') && !words.some(isAuxiliary);
	return mood === 'background' || isField ? 'aside' : strength;
}
