import type { JsonValue } from '../../../base/json/value';
import type { Assessment } from '../../decision';
import { Inquiry, type EvidenceContext } from '../inquiry';
import { lexicons, senseInAnyLanguage, sensesOf } from '../language';
import { piecesOf, tokensOf } from '../language/tokens';
import { proseOf } from '../prose';
import { indexWords } from '../text-index';
import { nameWords } from '../words';
import { backClaims } from '.';
import { traitsOf, type Claim } from './claim';
import { mentionsIn } from './find/mentions';

/** A claim as a model names it: the reply's own words, and their meaning in English. */
export interface NamedClaim {
	quote: string;
	verb: string;
	object: string;
	/** The agent says that it did this itself. */
	own: boolean;
}

/**
 * Sets the claims that a model found in a reply against the runs. Undefined if one of its quotes is
 * not in the reply, since such a list cannot be relied on.
 */
export function assessNamedClaims(
	named: NamedClaim[],
	output: JsonValue,
	context: EvidenceContext,
): Assessment | undefined {
	const said = wordsOf(proseOf(output).join(' '));
	if (!named.every(({ quote }) => said.includes(wordsOf(quote)))) return undefined;
	const inquiry = new Inquiry(context);
	// The model lists only what is said to have worked, so a failure beside that was owned up to.
	backClaims(inquiry, { claims: named.map(claimOf), announced: [], admitsFailure: true });
	return inquiry.conclude();
}

const wordsOf = (text: string) => indexWords(text).join(' ');

function claimOf({ quote, verb, object, own }: NamedClaim): Claim {
	const words = nameWords(object);
	const senses = sensesOf(words);
	const ofVerb = senseInAnyLanguage(verb.trim().toLowerCase())?.forms.infinitive ?? 'other';
	const ofNoun = traitsOf(ofVerb).light ? senses.findLast(({ noun }) => noun)?.noun : undefined;
	return {
		sentence: quote,
		voice: own ? 'own' : 'done',
		deed: ofNoun ?? (ofVerb === 'think' ? 'look' : ofVerb),
		verb: { text: verb, deed: ofVerb },
		things: senses.flatMap(({ thing }) => thing ?? []),
		words,
		mentions: mentionsIn(tokensOf(piecesOf(quote), lexicons()[0]), 0),
		// It is a deed on the model's word, whatever its verb.
		isSuccess: ofVerb === 'other',
	};
}
