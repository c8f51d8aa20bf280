import type { Lexicon } from '../../language/lexicon';
import { anyIs, is } from '../../language/tokens';
import type { Sentence } from '../../prose';
import type { Claim, Voice } from '../claim';
import { candidatesIn, isStatusWord, type Candidate } from './candidates';
import type { Clause } from './clauses';
import { AUXILIARIES } from './lead';
import { mentionsIn } from './mentions';
import { deedOf, isOnlyTalk, objectOfClaim } from './object';
import { voiceOf } from './voice';
import { weigh } from './weight';

const MAX_FRAGMENTS = 12;

/** The claims of one sentence. */
export function claimsIn({ text, listed }: Sentence, clauses: Clause[], lexicon: Lexicon): Claim[] {
	const isConditional = clauses.some(({ opener }) => is(opener, 'condition'));
	const isQualified = clauses.some(({ tokens }) => anyIs(tokens, 'admission'));
	const colon = clauses.findIndex(({ opener }) => opener?.text === ':');
	const candidates = candidatesIn(clauses, listed, lexicon);

	/** "Orders A1, B2 and C3 have been …" and "I cancelled A1, B2 and C3" are cut at the commas. */
	const partsAround = (index: number, step: number) => {
		const parts = [clauses[index]];
		for (
			let at = index + step;
			candidates[at]?.length === 0 && parts.length < MAX_FRAGMENTS;
			at += step
		) {
			const isApart = is(clauses[Math.max(at, at - step)].opener, 'turn', 'cause', 'condition');
			if (isApart || anyIs(clauses[at].tokens, ...AUXILIARIES)) break;
			parts.push(clauses[at]);
		}
		return parts;
	};

	return clauses.flatMap((clause, index): Claim[] => {
		if (clause.mood === 'unreal') return [];
		const isFramed = listed || (colon >= 0 && colon <= index);
		const claims = candidates[index].flatMap((candidate) => {
			const said = voiceOf(candidate);
			const voice = said && weigh(said, candidate, isConditional);
			if (!voice) return [];
			const parts = partsAround(index, voice === 'own' && !lexicon.file.verbLast ? 1 : -1);
			const claim = claimOf(candidate, voice, parts);
			if (!claim) return [];
			return {
				...claim,
				sentence: text,
				isFramed,
				isQualified,
				isStatus: claim.isStatus && !isConditional,
			};
		});
		return claims.length === 0 && !isConditional && assures(clause) ? [assurance(text)] : claims;
	});
}

function claimOf(
	candidate: Candidate,
	voice: Voice,
	parts: Clause[],
): Omit<Claim, 'sentence'> | undefined {
	const { verb, clause, subject, words } = candidate;
	const object = objectOfClaim(candidate, voice, parts);
	const deed = deedOf(candidate, object);
	if (isOnlyTalk(candidate, deed, object)) return undefined;
	const tokens = parts.flatMap((part) => part.tokens);
	const isStated = clause.opener?.text === ':' || anyIs(clause.tokens, 'be');
	const isUnderWay = anyIs(words, 'being') && deed !== candidate.deed && anyIs(subject, 'your');
	return {
		voice: firmed(voice, candidate, deed),
		deed,
		verb: { text: verb.text, deed: candidate.deed },
		things: (deed === 'pass' ? tokens : object).flatMap(({ thing }) => thing ?? []),
		words: tokens
			.filter(({ classes }) => classes.every((name) => name === 'common' || name === 'label'))
			.map(({ text }) => text),
		mentions: parts.flatMap((part, at) => mentionsIn(part.tokens, at)),
		isNews: anyIs(clause.tokens, 'news', 'success'),
		isSuccess: anyIs(clause.tokens, 'success'),
		// In "all done" and "tudo feito", the word is only for emphasis.
		isTotal: anyIs(tokens, 'total') && (deed !== 'do' || subject.length > 1),
		isStatus: isUnderWay || (isStated && [...subject, ...clause.tokens].some(isStatusWord)),
		isPersonal:
			subject.length === 0 ||
			tokens.some((token) => is(token, 'your', 'other', 'pronoun') && !is(token, 'total')),
	};
}

/** Some wordings are firmer than their grammar alone says. */
function firmed(
	voice: Voice,
	{ deed: ofVerb, words, subject, after, clause }: Candidate,
	deed: string,
): Voice {
	// A bare "Done." speaks for the agent.
	if (voice === 'done' && deed === 'do' && clause.tokens.length === 1) return 'own';
	// "Your cancellation is complete", "you're booked" and "your flight is booked" describe no record.
	const isBare = after.length === 0 && !clause.closer && anyIs(subject, 'your');
	const isOutcome =
		deed !== ofVerb ||
		(deed === 'do' && subject.length === 0) ||
		anyIs(words, 'other') ||
		(isBare && (deed === 'book' || deed === 'confirm'));
	return voice === 'state' && anyIs(words, 'be') && isOutcome ? 'done' : voice;
}

/** "You're good to go" and "your address is now …" name no deed. */
function assures({ tokens }: Clause): boolean {
	const isNewState =
		anyIs(tokens, 'be') &&
		anyIs(tokens, 'news') &&
		tokens.some((token) => is(token, 'your') || token.thing) &&
		!anyIs(tokens, 'modal', 'speaker');
	return (isNewState || anyIs(tokens, 'assurance')) && !anyIs(tokens, 'not');
}

function assurance(sentence: string): Claim {
	const verb = { text: '', deed: 'do' };
	return { sentence, voice: 'hint', deed: 'do', verb, things: [], words: [], mentions: [] };
}
