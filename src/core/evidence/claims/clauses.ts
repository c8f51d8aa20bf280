import { memo } from '../collections';
import type { Sentence } from '../prose';
import { isAuxiliary, PHRASES, plainEnglish, WORDS } from './grammar';

export interface Clause {
	/** As they were written. */
	tokens: string[];
	/** The same, in lower case. */
	words: string[];
	/** What separates it from the clause before. Empty at the start of a sentence. */
	opener: string;
	/** What separates it from the next. */
	closer: string;
	/** `unreal`: a condition, a question or hearsay. `background`: a cause, or a report of a lookup. */
	mood: 'plain' | 'background' | 'unreal';
}

const TOKEN =
	/[$€£#]?[\p{L}\p{N}](?:[\p{L}\p{N}_]|[-.@+/'](?=[\p{L}\p{N}])|[:,](?=\d))*|[,;:|—–]|(?<=\s)-(?=\s)/gu;
const PUNCTUATION = /^[,;:|—–-]$/;
const CONJUNCTIONS = new Set([
	...WORDS.joiners,
	...WORDS.contrasts,
	...WORDS.conditions,
	...WORDS.causes,
]);
/** No clause of real prose is this long. Cutting there keeps the work on a clause constant. */
const MAX_WORDS = 60;
const MIN_QUOTED_WORDS = 3;

/** Cuts a sentence at punctuation and conjunctions, and works out which parts are asserted. */
export function clausesOf(sentence: string): Clause[] {
	const clauses = split(plainEnglish(withoutQuotations(sentence)).match(TOKEN) ?? []);
	const isQuestion = /\?["')]*$/.test(sentence);
	const isAllQuestion =
		clauses.length === 1 || WORDS.tags.has(clauses.at(-1)?.words.join(' ') ?? '');
	let isReport = false;
	for (const [index, clause] of clauses.entries()) {
		const { opener, words } = clause;
		const text = words.join(' ');
		const before = clauses[index - 1]?.mood ?? 'plain';
		if (WORDS.contrasts.has(opener) || opener === ';') isReport = false;
		isReport ||= PHRASES.report.test(text);
		const asks = isQuestion && (isAllQuestion || WORDS.questionOpeners.has(words[0]));
		// "After checking, …" is no condition.
		const supposes = WORDS.conditions.has(opener) && !/^(?!\w*thing)\w+ing$/.test(words[0]);
		const carriesOn = WORDS.joiners.has(opener) && !WORDS.speakers.has(words[0]);
		if (asks || supposes || (carriesOn && before === 'unreal')) clause.mood = 'unreal';
		else if (isReport || WORDS.causes.has(opener) || (carriesOn && before === 'background')) {
			clause.mood = 'background';
		}
	}
	return clauses;
}

export const clausesIn = memo(({ text }: Sentence) => clausesOf(text));

function split(tokens: string[]): Clause[] {
	const clauses: Clause[] = [];
	let opener = '';
	let current: Clause | undefined;
	for (const [index, token] of tokens.entries()) {
		const word = token.toLowerCase();
		if (separates(word, current?.words.at(-1) ?? '', tokens[index + 1]?.toLowerCase() ?? '')) {
			if (current) current.closer = word;
			// In "once, and" or "if then", the condition still holds.
			if (current || !WORDS.conditions.has(opener)) opener = word;
			current = undefined;
			continue;
		}
		if (!current || current.words.length === MAX_WORDS) {
			current = { tokens: [], words: [], opener, closer: '', mood: 'plain' };
			clauses.push(current);
		}
		current.tokens.push(token);
		current.words.push(word);
	}
	return clauses;
}

function separates(word: string, before: string, after: string): boolean {
	if (PUNCTUATION.test(word)) return true;
	// "your check has been", "has since been", "was then sent"
	if (WORDS.determiners.has(before) && WORDS.nounLikeConditions.has(word)) return false;
	if (WORDS.nounLikeConditions.has(word) && (isAuxiliary(after) || /\d/.test(after))) return false;
	if (WORDS.adverbs.has(word) && isAuxiliary(before)) return false;
	return CONJUNCTIONS.has(word);
}

/** A quoted name stays. A quoted statement is not the agent's own. */
function withoutQuotations(sentence: string): string {
	return sentence.replace(/(?<=\s)"([^"]*)(?:"|$)/g, (all, quoted: string) =>
		quoted.split(' ', MIN_QUOTED_WORDS).length < MIN_QUOTED_WORDS ? all : 'it',
	);
}
