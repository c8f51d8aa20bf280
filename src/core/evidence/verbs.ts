import lexicon from './data/en/verbs.json';

/** A verb of doing, by its base form. */
export interface Verb {
	base: string;
	/** The kinds of action that it can mean. None for a verb such as "process" that fits any. */
	kinds: string[];
}

const IRREGULAR = new Map(Object.entries(lexicon.irregular));
const NOUNS = new Map(Object.entries(lexicon.nouns));
const SYNONYMS = new Map(lexicon.synonyms.flatMap((set) => set.map((word) => [word, set[0]])));
const READS = new Set(lexicon.reads);

const byBase = new Map<string, Verb>(lexicon.general.map((base) => [base, { base, kinds: [] }]));
for (const [kind, bases] of Object.entries(lexicon.kinds)) {
	for (const base of bases.filter((word) => !lexicon.general.includes(word))) {
		byBase.set(base, { base, kinds: [...(byBase.get(base)?.kinds ?? []), kind] });
	}
}

const IRREGULAR_BASES = new Map(
	[...IRREGULAR].flatMap(([base, forms]) => forms.map((form) => [form, base])),
);

/** What a word may be the past tense of: `stopped` gives `stopp`, `stoppe` and `stop`. */
export function basesOfPast(word: string): string[] {
	const irregular = IRREGULAR_BASES.get(word);
	if (irregular) return [irregular];
	if (word.length < 5 || !word.endsWith('ed')) return [];
	const stem = word.slice(0, -2);
	if (stem.endsWith('i')) return [`${stem.slice(0, -1)}y`];
	return stem.at(-1) === stem.at(-2) ? [stem, stem.slice(0, -1)] : [`${stem}e`, stem];
}

/** The verb of doing with this base form. `redeploy` is read as `deploy`. */
export function verbOf(base: string): Verb | undefined {
	return byBase.get(base) ?? byBase.get(base.replace(/^(?:re|auto|force)-?(?=.{3})/, ''));
}

/** The verb of doing that this word is the past tense of. */
export function pastVerbOf(word: string): Verb | undefined {
	const bases = [...basesOfPast(word), ...basesOfPast(word.replace(/^re-?/, ''))];
	return bases.map(verbOf).find(Boolean);
}

/** The action that a noun names: `cancellation` gives `cancel`. */
export function nounVerbOf(word: string): Verb | undefined {
	const base = NOUNS.get(singular(word));
	return base === undefined ? undefined : verbOf(base);
}

export function isReadVerb(base: string): boolean {
	return READS.has(base);
}

/** One spelling for the forms and synonyms of a word, so that prose can be matched with names. */
export function lemma(word: string): string {
	const base = (pastVerbOf(word) ?? nounVerbOf(word))?.base ?? singular(word);
	return SYNONYMS.get(base) ?? base;
}

function singular(word: string): string {
	return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<!s)s$/, '') : word;
}
