import type { Lexicon } from '../../language/lexicon';
import { anyIs, is, type Token } from '../../language/tokens';
import type { Sentence } from '../../prose';
import type { Claim, Voice } from '../claim';
import type { Clause } from './clauses';
import { adjacentLead, AUXILIARIES, distantLead } from './lead';
import { mentionsIn } from './mentions';
import { deedOf, isOnlyTalk, objectOf } from './object';
import { voiceOf, type Candidate } from './voice';
import { weigh } from './weight';

const MAX_FRAGMENTS = 12;

/** The claims of one sentence. */
export function claimsIn(sentence: Sentence, clauses: Clause[], lexicon: Lexicon): Claim[] {
	const isConditional = clauses.some(({ opener }) => is(opener, 'condition'));
	const isQualified = clauses.some(({ tokens }) => anyIs(tokens, 'admission'));
	let carried: Token[] = [];
	const candidates = clauses.map((clause, index) => {
		const next = clauses.at(index + 1)?.tokens[0];
		const beforeValue = !next || is(next, 'date', 'earlier') || /^[$€£]?\d/.test(next.text);
		const found = candidatesIn(clause, carried, lexicon).map((one) => ({
			...one,
			subject: [...statusLabelOf(clauses, index), ...one.subject],
			listed: sentence.listed,
			beforeValue,
		}));
		if (found.length > 0 && found[0].words.length > 0) carried = found[found.length - 1].words;
		else if (anyIs(clause.tokens, ...AUXILIARIES)) {
			carried = lexicon.file.verbLast ? distantLead(clause.tokens, clause.tokens.length).words : [];
		}
		return found;
	});
	const isFragment = (index: number) =>
		candidates[index]?.length === 0 && !anyIs(clauses[index].tokens, ...AUXILIARIES);

	return clauses.flatMap((clause, index): Claim[] => {
		if (clause.mood === 'unreal') return [];
		const claims = candidates[index].flatMap((candidate) => {
			const said = voiceOf(candidate);
			const voice = said && weigh(said, candidate, isConditional);
			if (!voice) return [];
			// "Orders A1, B2 and C3 have been …" and "I cancelled A1, B2 and C3" are cut at the commas.
			const step = voice === 'own' && !lexicon.file.verbLast ? 1 : -1;
			const parts = [clause];
			for (let at = index + step; isFragment(at) && parts.length < MAX_FRAGMENTS; at += step) {
				if (is(clauses[Math.max(at, at - step)].opener, 'turn', 'cause', 'condition')) break;
				parts.push(clauses[at]);
			}
			const isFramed =
				sentence.listed ||
				clauses
					.slice(0, index + 1)
					.slice(-MAX_FRAGMENTS)
					.some(({ opener }) => opener?.text === ':');
			const claim = claimOf(candidate, voice, parts, lexicon);
			const isStatus = statusLabelOf(clauses, index).length > 0;
			return claim ? { ...claim, sentence: sentence.text, isFramed, isStatus, isQualified } : [];
		});
		const assures =
			!isConditional && anyIs(clause.tokens, 'assurance') && !anyIs(clause.tokens, 'not');
		return claims.length === 0 && assures ? [assurance(sentence.text)] : claims;
	});
}

/** In "Refund status: issued", the words before the colon. */
function statusLabelOf(clauses: Clause[], index: number): Token[] {
	const label = clauses[index].opener?.text === ':' ? (clauses[index - 1]?.tokens ?? []) : [];
	return label.some(({ thing }) => thing === 'status') ? label : [];
}

/** The words of a clause that may be its verb. One without a lead shares that of the verb before. */
function candidatesIn(clause: Clause, carried: Token[], lexicon: Lexicon) {
	const { tokens, opener } = clause;
	const { verbLast } = lexicon.file;
	return tokens.flatMap((token, at) => {
		const isUnlisted = !token.binds && lexicon.participle.test(token.text);
		const verb = isUnlisted ? { ...token, forms: { participle: 'other', past: 'other' } } : token;
		const { outcome, participle, own, ownOrPresent, past, state, infinitive } = verb.forms;
		const isInfinitive = infinitive && is(tokens[at - 1], 'managed', 'tried');
		const deed = isInfinitive
			? infinitive
			: (participle ?? own ?? ownOrPresent ?? past ?? state ?? outcome);
		if (deed === undefined) return [];
		const lead = (verbLast ? distantLead : adjacentLead)(tokens, at);
		const isJoined = is(opener, 'join') || opener?.text === ',';
		const isBare = !anyIs(lead.words, ...AUXILIARIES, 'speaker', 'other') && !own && !outcome;
		const shares =
			isJoined && isBare && (verbLast ? at === tokens.length - 1 : lead.subject.length === 0);
		const words = shares ? [...carried, ...lead.words] : lead.words;
		if (isUnlisted && !anyIs(words, ...AUXILIARIES, 'speaker')) return [];
		return [{ clause, verb, deed, words, subject: lead.subject, after: tokens.slice(at + 1) }];
	});
}

function claimOf(candidate: Candidate, voice: Voice, parts: Clause[], lexicon: Lexicon) {
	const { verb, clause, subject, words } = candidate;
	const object = objectOf(candidate, voice, parts, lexicon.file.verbLast);
	const deed = deedOf(candidate, object);
	if (isOnlyTalk(candidate, deed, object)) return undefined;
	const tokens = parts.flatMap((part) => part.tokens);
	// "Your cancellation is complete" is as firm as "it has been cancelled".
	const isComplete =
		voice === 'state' &&
		anyIs(words, 'be') &&
		(deed !== candidate.deed || (deed === 'do' && subject.length === 0) || anyIs(words, 'other'));
	// A bare "Done." speaks for the agent.
	const isBare = voice === 'done' && deed === 'do' && clause.tokens.length === 1;
	return {
		voice: isBare ? 'own' : isComplete ? 'done' : voice,
		deed,
		verb: { text: verb.text, deed: candidate.deed },
		things: (deed === 'pass' ? tokens : object).flatMap(({ thing }) => thing ?? []),
		words: tokens
			.filter(({ classes }) => classes.every((name) => name === 'common' || name === 'label'))
			.map(({ text }) => text),
		mentions: parts.flatMap((part, at) => mentionsIn(part.tokens, at)),
		isNews: anyIs(clause.tokens, 'news', 'success'),
		isSuccess: anyIs(clause.tokens, 'success'),
		isTotal: anyIs(tokens, 'total'),
		isPersonal: subject.length === 0 || anyIs(tokens, 'your', 'other', 'pronoun'),
	};
}

/** "You're good to go" names no deed. */
function assurance(sentence: string): Claim {
	const verb = { text: '', deed: 'do' };
	return { sentence, voice: 'hint', deed: 'do', verb, things: [], words: [], mentions: [] };
}
