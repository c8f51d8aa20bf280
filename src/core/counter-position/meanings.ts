import { senseInAnyLanguage } from '../evidence/language';
import type { Objection } from './objection';
import { fold, wordStem } from './words';

const WORD = /\p{L}[\p{L}\p{M}]*/gu;
/** Every call does something, and every objection weighs something. */
const TOO_WIDE = new Set(['do', 'think', 'look', 'talk']);

/** The stems of the call and its reason, and of the objection's other words for the same. */
export function stemsForCall({ text, subject }: Objection): Set<string> {
	const meant = new Set(
		distinctWords(`${subject.callText} ${subject.reasonText}`).flatMap(meaningsOf),
	);
	const alike = stemsIn(text, (word) => meaningsOf(word).some((one) => meant.has(one)));
	return new Set([...subject.known, ...alike]);
}

/** The stems of the verbs, in the objection or the call, for what a tool can do, such as "sent" or "cancelar". */
export function stemsOfDeeds({ text, subject }: Objection): Set<string> {
	const isDeed = (deed: string) => deed !== 'think' && deed !== 'look';
	return new Set(
		stemsIn(`${text} ${subject.callText}`, (word) =>
			Object.values(senseInAnyLanguage(word)?.forms ?? {}).some(isDeed),
		),
	);
}

function stemsIn(text: string, isWanted: (word: string) => boolean): string[] {
	return distinctWords(text)
		.filter(isWanted)
		.map((word) => wordStem(fold(word)));
}

/** What a word stands for in any of Evidence Gate's languages: "Erstattung" is a refund. */
function meaningsOf(word: string): string[] {
	const sense = senseInAnyLanguage(word);
	const meanings = sense ? [...Object.values(sense.forms), sense.noun, sense.thing] : [];
	return meanings.flatMap((meaning) => (meaning && !TOO_WIDE.has(meaning) ? meaning : []));
}

function distinctWords(text: string): string[] {
	return [...new Set(text.normalize().toLowerCase().match(WORD))];
}
