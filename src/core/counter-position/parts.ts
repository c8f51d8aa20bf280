import type { Finding } from '../../base/finding';
import { anyLanguageSays, SHORT } from './languages';
import type { Objection } from './objection';
import type { Passage } from './passage';
import { FIELDS, type CounterPositionField, type Written } from './read';
import { reasons } from './reasons';

const ASKS: Record<CounterPositionField, string> = {
	why_wrong: 'why this call might be a mistake',
	assumption: 'what you take for granted that could be false',
	safer_alternative: 'a different step that would risk less',
};
/** A doubt and an alternative do not fit in fewer, in any language. */
const MIN_FREE_TEXT_WORDS = 5;
/** `<your objection>`, `[risk]` or `{{ doubt }}`. */
const TEMPLATE_SLOT = /^(?:<[^<>]*>|\[[^[\]]*\]|\{\{[^{}]*\}\})\.?$/;

/** The fields that are absent or hold filler, or the whole text if it is filler. */
export function unfilledParts(written: Written, objection: Objection): Finding[] {
	const { whole, doubt, assumption, alternative } = objection;
	if ('text' in written) {
		if (!isFiller(written.text, whole)) return [];
		const message = 'The counter-position is filler, not an objection.';
		return [reasons.finding('counter-position.placeholder', message)];
	}
	const passages = { why_wrong: doubt, assumption, safer_alternative: alternative };
	return FIELDS.flatMap((field) => {
		const [text, passage] = [written[field], passages[field]];
		if (text === undefined || !passage) return [];
		const details = {
			path: `counter_position.${field}`,
			feedback: `In ${field}, say ${ASKS[field]}.`,
		};
		if (text === '') {
			return reasons.finding(
				'counter-position.incomplete',
				`The counter-position has no text in ${field}.`,
				details,
			);
		}
		return isFiller(text, passage)
			? reasons.finding(
					'counter-position.placeholder',
					`The counter-position has filler in ${field}.`,
					details,
				)
			: [];
	});
}

/** What free text lacks of a doubt and a safer alternative. */
export function missingHalf({ whole, doubt, alternative }: Objection): Finding | undefined {
	const lacks = (what: string, field: CounterPositionField) =>
		reasons.finding('counter-position.incomplete', `The counter-position names no ${what}.`, {
			feedback: `In counter_position, also say ${ASKS[field]}.`,
		});
	if (doubt.words.length === 0) return lacks('doubt', 'why_wrong');
	if (alternative.words.length === 0 || whole.words.length < MIN_FREE_TEXT_WORDS) {
		return lacks('safer alternative', 'safer_alternative');
	}
	return undefined;
}

function isFiller(text: string, { words, clauses, language }: Passage): boolean {
	const distinct = new Set(words).size;
	if (distinct < 2 || TEMPLATE_SLOT.test(text)) return true;
	return clauses.every((clause) =>
		words.length > SHORT ? language.says('filler', clause) : anyLanguageSays('filler', clause),
	);
}
