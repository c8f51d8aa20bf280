import { anyIs, piecesOf, tokensOf } from '../../language/tokens';
import { guessLanguages } from '../../language/detect';
import { sentencesOf } from '../../prose';
import { straighten } from '../../words';
import { traitsOf, type Mention } from '../claim';
import { findClaims } from '../find';
import { mentionsIn } from '../find/mentions';
import { shortStem } from './work';

/** What a user's message names, and what it reports rather than asks for. */
export interface Told {
	mentions: Mention[];
	deeds: ReadonlySet<string>;
	/** Of the words in its statements that no language file knows, which are its subject matter. */
	stems: ReadonlySet<string>;
}

const MAX_MESSAGE_LENGTH = 2000;

export function toldIn(message: string): Told {
	const text = straighten(message.slice(0, MAX_MESSAGE_LENGTH));
	const sentences = sentencesOf(text).map((one) => ({ ...one, pieces: piecesOf(one.text) }));
	const { bySentence } = guessLanguages(sentences);
	const tokens = sentences.map(({ pieces }, at) => tokensOf(pieces, bySentence[at]));
	const statements = tokens.filter(
		(words, at) =>
			!sentences[at].text.endsWith('?') &&
			anyIs(words, 'be', 'been', 'report') &&
			!anyIs(words, 'modal', 'not'),
	);
	const subjects = statements
		.flat()
		.filter(({ binds, text: word }) => !binds && /^\p{L}{3}/u.test(word));
	// "I placed an order" is no report that anything has been processed.
	const deeds = findClaims([text]).claims.map(({ verb }) => verb.deed);
	return {
		mentions: mentionsIn(tokens.flat(), 0),
		deeds: new Set(
			deeds.filter((deed) => traitsOf(deed).kinds.length > 0 && !traitsOf(deed).origin),
		),
		stems: new Set(subjects.map(({ text: word }) => shortStem(word))),
	};
}
