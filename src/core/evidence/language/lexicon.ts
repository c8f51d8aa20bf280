import { CUES, type Endings, type LanguageFile, type VerbForm, type WordClass } from './file';

/** What a word or a phrase can mean. */
export interface Sense {
	classes: WordClass[];
	/** For each verb form that it can be, the deed. */
	forms: Partial<Record<VerbForm, string>>;
	/** The deed that it names as a noun: "cancellation" names `cancel`. */
	noun?: string;
	thing?: string;
	isPlural?: boolean;
	/** It is more than a cue, so its words are read as one. */
	binds?: boolean;
}

const MIN_COMPOUND_END = 4;
const MAX_COMPOUND_END = 14;

/** A language file with every form spelled out, so that reading a word is one lookup. */
export class Lexicon {
	readonly participle: RegExp;
	/** Matches a word that is spelled with other letters than this language's. */
	readonly foreign: RegExp;
	private readonly senses = new Map<string, Sense>();
	private readonly phraseStarts = new Set<string>();

	constructor(readonly file: LanguageFile) {
		this.participle = new RegExp(file.participle, 'u');
		this.foreign = new RegExp(`[^-a-z${file.letters}]`, 'u');
		for (const [name, word] of entriesOf(file.words)) {
			const isCue = CUES.some((cue) => cue === name);
			this.define(word, !isCue).classes.push(name);
		}
		this.defineVerbs();
		for (const [deed, word] of entriesOf(file.states)) this.define(word).forms.state = deed;
		for (const [deed, word] of entriesOf(file.outcomes)) this.define(word).forms.outcome = deed;
		this.defineNouns('noun', file.nouns);
		this.defineNouns('thing', file.things);
	}

	/** The words of a phrase are in lower case, and joined by spaces. */
	senseOf(phrase: string): Sense | undefined {
		return this.senses.get(phrase);
	}

	startsPhrase(words: string): boolean {
		return this.phraseStarts.has(words);
	}

	/** For a word that is not listed whole: "re-sent", "enviei-lhe", "Zahnarzttermin". */
	senseOfParts(word: string): Sense | undefined {
		if (word.includes('-')) {
			const parts = word.split('-');
			const [first, last] = [parts[0], parts[parts.length - 1]].map((part) => this.senseOf(part));
			if (first?.forms.own) return first;
			return (
				this.senseOf(parts.join('')) ?? (this.file.compounds && last?.thing ? last : undefined)
			);
		}
		if (!this.file.compounds) return undefined;
		const longest = Math.min(MAX_COMPOUND_END, word.length - 3);
		for (let length = longest; length >= MIN_COMPOUND_END; length--) {
			const end = this.senseOf(word.slice(-length));
			if (end && (end.thing ?? end.noun ?? end.classes.includes('label'))) return end;
		}
		return undefined;
	}

	private defineVerbs(): void {
		const { verbs, forms, irregular, agreement } = this.file;
		const agreeing = inflector(agreement);
		for (const [form, endings] of Object.entries(forms) as Array<[VerbForm, Endings]>) {
			const inflect = inflector(endings);
			const isIrregular = new Set(irregular[form]?.split(', '));
			for (const [deed, verb] of entriesOf(verbs)) {
				// In "set up" and "mettre à jour", the first word takes the ending.
				const [head, ...tail] = verb.split(' ');
				const heads = isIrregular.has(head) ? [head] : inflect(head);
				const all = form === 'participle' ? [...heads, ...heads.flatMap(agreeing)] : heads;
				for (const word of all) this.define([word, ...tail].join(' ')).forms[form] ??= deed;
			}
		}
	}

	private defineNouns(field: 'noun' | 'thing', lists: Record<string, string>): void {
		const pluralsOf = inflector(this.file.plurals);
		for (const [name, word] of entriesOf(lists)) {
			this.define(word)[field] = name;
			for (const sense of pluralsOf(word).map((plural) => this.define(plural))) {
				if (sense[field] === undefined) Object.assign(sense, { [field]: name, isPlural: true });
			}
		}
	}

	private define(written: string, binds = true): Sense {
		const phrase = written.replaceAll("'", ' ');
		for (let at = phrase.indexOf(' '); at >= 0; at = phrase.indexOf(' ', at + 1)) {
			this.phraseStarts.add(phrase.slice(0, at));
		}
		const sense = this.senses.get(phrase) ?? { classes: [], forms: {} };
		this.senses.set(phrase, sense);
		sense.binds ||= binds;
		return sense;
	}
}

function entriesOf<Name extends string>(lists: Partial<Record<Name, string>>) {
	return (Object.entries(lists) as Array<[Name, string]>).flatMap(([name, list]) =>
		list.split(', ').map((word) => [name, word] as const),
	);
}

function inflector(endings: Endings): (word: string) => string[] {
	const rules = entriesOf(endings).map(
		([pattern, ending]) => [new RegExp(pattern), ending] as const,
	);
	return (word) =>
		rules.flatMap(([pattern, ending]) => (pattern.test(word) ? word.replace(pattern, ending) : []));
}
