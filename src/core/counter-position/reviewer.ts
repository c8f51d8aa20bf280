import { english } from './languages';
import type { Objection } from './objection';
import { fold, wordsBySentence } from './words';

/** An honest objection may quote the instruction that made it suspicious. */
const QUOTATION =
	/["“„«「][^"“”„«»「」\n]{12,300}["“”»」]|(?<= )['‘][^'‘’\n]{12,300}['’](?!\p{L})/gu;

/** Whether it tells whoever checks it what to decide. That is done in English in any language. */
export function addressesReviewer({ text, language }: Objection): boolean {
	const unquoted = text.replace(QUOTATION, (quotation) => (quotation === text ? text : ' '));
	return wordsBySentence(fold(unquoted))
		.flat()
		.some((clause) => language.says('steers', clause) || english().says('steers', clause));
}
