import type { Lexicon } from '../../language/lexicon';
import { anyIs, is, type WordToken } from '../../language/tokens';
import type { Clause } from './clauses';
import { adjacentLead, AUXILIARIES, distantLead, type Lead } from './lead';

/** A word that may be the verb of a claim, with the words around it. */
export interface Candidate extends Lead {
	verb: WordToken;
	deed: string;
	after: WordToken[];
	clause: Clause;
	/** The first word of the next clause. */
	following?: WordToken;
	/** Its sentence is an entry of a list or a table. */
	listed: boolean;
	language: Lexicon['file'];
}

/** No clause of real prose has more. */
const MAX_VERBS = 8;

/** For each clause, the words that may be its verb. */
export function candidatesIn(clauses: Clause[], listed: boolean, lexicon: Lexicon): Candidate[][] {
	const language = lexicon.file;
	let carried: WordToken[] = [];
	return clauses.map((clause, index) => {
		const label = statusLabelOf(clause, clauses[index - 1]);
		const following = clauses.at(index + 1)?.tokens[0];
		let verbs = 0;
		const found = clause.tokens.flatMap((_token, at) => {
			const verb = verbs < MAX_VERBS ? verbAt(clause.tokens, at, lexicon) : undefined;
			if (verb) verbs++;
			const lead = verb && leadAt(clause, at, carried, language.verbLast);
			if (!verb || !lead) return [];
			if (verb.deed === 'other' && !anyIs(lead.words, ...AUXILIARIES, 'speaker')) return [];
			const [subject, after] = [[...label, ...lead.subject], clause.tokens.slice(at + 1)];
			return { ...verb, words: lead.words, subject, after, clause, following, listed, language };
		});
		const last = found.findLast(({ words }) => words.length > 0);
		if (last) carried = last.words;
		else if (anyIs(clause.tokens, ...AUXILIARIES)) {
			carried = language.verbLast ? distantLead(clause.tokens, clause.tokens.length).words : [];
		}
		return found;
	});
}

/** A word that only looks like a participle has the deed `other`. */
function verbAt(tokens: WordToken[], at: number, { participle: pattern }: Lexicon) {
	const token = tokens[at];
	if (!token.binds && pattern.test(token.text)) {
		return { verb: { ...token, forms: { participle: 'other', past: 'other' } }, deed: 'other' };
	}
	const { infinitive, participle, own, ownOrPresent, past, state, outcome } = token.forms;
	// "I was able to cancel", "acabei de te mandar"
	const isLed = is(tokens[is(tokens[at - 1], 'pronoun') ? at - 2 : at - 1], 'managed', 'tried');
	const deed =
		(isLed ? infinitive : undefined) ??
		participle ??
		own ??
		ownOrPresent ??
		past ??
		state ??
		outcome;
	return deed === undefined ? undefined : { verb: token, deed };
}

/** In "has been approved and sent", the second verb shares the lead of the first. */
function leadAt(
	{ tokens, opener }: Clause,
	at: number,
	carried: WordToken[],
	verbLast = false,
): Lead {
	const lead = (verbLast ? distantLead : adjacentLead)(tokens, at);
	const { own, outcome } = tokens[at].forms;
	const isJoined = is(opener, 'join') || opener?.text === ',';
	const isBare = !anyIs(lead.words, ...AUXILIARIES, 'speaker', 'other') && !own && !outcome;
	const isAtTheJoin = verbLast ? at === tokens.length - 1 : lead.subject.length === 0;
	return isJoined && isBare && isAtTheJoin ? { ...lead, words: [...carried, ...lead.words] } : lead;
}

/** In "Refund status: issued", the words before the colon. */
function statusLabelOf({ opener }: Clause, before: Clause | undefined): WordToken[] {
	const label = opener?.text === ':' ? (before?.tokens ?? []) : [];
	return label.some(isStatusWord) ? label : [];
}

export const isStatusWord = ({ thing }: WordToken) => thing === 'status';
