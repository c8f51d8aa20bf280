import { anyIs, is, type WordToken } from '../../language/tokens';

export interface Clause {
	tokens: WordToken[];
	/** What separates it from the clause before, and from the next. */
	opener?: WordToken;
	closer?: WordToken;
	/** `unreal`: a condition or a question. `background`: a cause, or what a source says. */
	mood: 'plain' | 'background' | 'unreal';
}

const MARK = /^[,;:|—–¿()-]$/;
/** No clause of real prose is this long. Cutting there keeps the work on a clause constant. */
const MAX_TOKENS = 60;

/** Cuts a sentence at marks and conjunctions, and works out which parts are asserted. */
export function clausesOf(tokens: WordToken[], isQuestion: boolean): Clause[] {
	const clauses = split(tokens);
	const askedFrom = isQuestion ? startOfQuestion(clauses) : Infinity;
	let isReport = false;
	for (const [index, clause] of clauses.entries()) {
		const { opener, tokens: words } = clause;
		const before = clauses[index - 1] as Clause | undefined;
		if (is(opener, 'turn') || opener?.text === ';') isReport = false;
		isReport ||= anyIs(words, 'report');
		const carriesOn = (is(opener, 'join') && !anyIs(words, 'speaker')) || is(words[0], 'relative');
		// "Ich kann nicht sagen, ob …", "Ich hoffe, dass …"
		const isDoubted = is(words[0], 'relative') && anyIs(before?.tokens ?? [], 'not', 'hearsay');
		const isUnreal =
			is(opener, 'condition') || isDoubted || (carriesOn && before?.mood === 'unreal');
		// "Here is what will happen: the order is cancelled"
		isReport ||= opener?.text === ':' && anyIs(before?.tokens ?? [], 'modal');
		if (isUnreal || index >= askedFrom) clause.mood = 'unreal';
		else if (isReport || is(opener, 'cause') || (carriesOn && before?.mood === 'background')) {
			clause.mood = 'background';
		}
	}
	return clauses;
}

/** In "I've cancelled it, anything else?" only the end asks. In "It was sent, right?" all of it does. */
function startOfQuestion(clauses: Clause[]): number {
	const marked = clauses.findIndex(({ opener }) => opener?.text === '¿');
	const last = marked >= 0 ? marked : clauses.findLastIndex(({ opener }) => isMark(opener));
	const end = clauses.slice(last).flatMap(({ tokens }) => tokens);
	const isTag = end.length < 2 && !anyIs(end, 'filler');
	const first = clauses.at(0)?.tokens[0];
	const opensAsking = is(first, 'modal', 'be', 'was', 'have') && !is(first, 'speaker', 'pronoun');
	return last < 0 || isTag || (opensAsking && marked < 0) ? 0 : last;
}

function split(tokens: WordToken[]): Clause[] {
	const clauses: Clause[] = [];
	let opener: WordToken | undefined;
	let current: Clause | undefined;
	for (const [index, token] of tokens.entries()) {
		if (separates(token, tokens[index - 1])) {
			if (current) current.closer = token;
			// In "once, and" the condition still holds.
			if (current || !is(opener, 'condition')) opener = token;
			current = undefined;
			continue;
		}
		if (!current || current.tokens.length === MAX_TOKENS) {
			current = { tokens: [], opener, mood: 'plain' };
			clauses.push(current);
		}
		current.tokens.push(token);
	}
	return clauses;
}

function separates(token: WordToken, before: WordToken | undefined): boolean {
	if (isMark(token)) return true;
	// "o caso foi", "has since been", "was then sent"
	if (is(before, 'determiner', 'have', 'was') && !is(token, 'turn')) return false;
	return is(token, 'condition', 'join', 'turn', 'cause');
}

function isMark(token: WordToken | undefined): boolean {
	return token !== undefined && MARK.test(token.text);
}
