/** Words and phrases, separated by commas. */
type List = string;

/** For each pattern, what may replace it: `{ "ar$": "ado" }`. Every pattern that fits applies. */
export type Endings = Record<string, List>;

/** These say something of a whole clause, and leave their words free to mean something else too. */
export const CUES = [
	'admission',
	'assurance',
	'drafting',
	'earlier',
	'example',
	'habit',
	'hearsay',
	'report',
] as const;

/** The parts that a word can play. docs/languages.md gives an example of each. */
export type WordClass =
	| (typeof CUES)[number]
	// Who acts
	| ('speaker' | 'other' | 'self' | 'pronoun' | 'your')
	// What stands with a verb
	| ('have' | 'been' | 'be' | 'was' | 'became' | 'being' | 'modal' | 'not')
	| ('managed' | 'tried' | 'caused' | 'news' | 'success' | 'already')
	// What opens a clause
	| ('condition' | 'join' | 'turn' | 'cause' | 'relative')
	// The rest
	| ('determiner' | 'preposition' | 'by' | 'on' | 'date' | 'total' | 'here' | 'label')
	| ('filler' | 'common');

/**
 * - `own`: a past tense that says "I" or "we" by its ending, as "cancelé".
 * - `ownOrPresent`: the same, where the present looks alike, as "cancelamos".
 * - `state`: stands like a participle after "is", as "on its way".
 * - `outcome`: says by itself that something happened, as "went through".
 */
export type VerbForm =
	| 'infinitive'
	| 'participle'
	| 'past'
	| 'own'
	| 'ownOrPresent'
	| 'state'
	| 'outcome';

/** All that the gate knows of one language. */
export interface LanguageFile {
	name: string;
	/** Its letters beyond a to z. */
	letters: string;
	/** A participle stands at the end of its clause, far from its auxiliary. */
	verbLast?: boolean;
	/** Nouns are joined into one word, whose end tells what it is. */
	compounds?: boolean;
	/** Its `be` with a participle tells of a result, never of a custom as "refunds are paid" does. */
	stative?: boolean;
	/** What the participle of a verb outside this file looks like. */
	participle: string;
	forms: Partial<Record<VerbForm, Endings>>;
	/** The entries of `verbs` that are a form already. */
	irregular: Partial<Record<VerbForm, List>>;
	/** A participle's other genders and numbers. */
	agreement: Endings;
	plurals: Endings;
	words: Partial<Record<WordClass, List>>;
	/** These four are keyed by the deeds of claims/deeds.json. */
	verbs: Record<string, List>;
	states: Record<string, List>;
	outcomes: Record<string, List>;
	nouns: Record<string, List>;
	/** Keyed by the sort of thing. `talk` is what exists only in the conversation, as a summary. */
	things: Record<string, List>;
}
