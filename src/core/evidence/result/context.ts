import type { JsonValue } from '../../../base/json/value';
import type { Run } from '../../run';
import { lexicons, senseInAnyLanguage } from '../language';
import type { RunEffect } from '../tools';
import { nameWords, plainKey } from '../words';
import { argumentIndex, argumentLeaves } from './leaves';

/** What is known about the run whose result is being read. */
export interface FailureContext {
	effect: RunEffect;
	/** Whether the run asked for this status: `rejected` is no failure for a tool that rejects. */
	askedFor(status: string): boolean;
	/** Whether a key says that the run's own deed was done, as `booked` does for `book_table`. */
	namesItsDeed(key: string): boolean;
	/** Whether the run itself sent this field, which is then the data that it saved. */
	wasSent(key: string, value: JsonValue): boolean;
}

/** A shorter text, such as "ok", may come back by chance. */
const MIN_TELLING_LENGTH = 4;

export function failureContextOf(run: Run, effect: RunEffect): FailureContext {
	const namesItsDeed = (word: string) => {
		const deeds = lexicons().flatMap(
			(one) => one.senseOf(word.toLowerCase())?.forms.participle ?? [],
		);
		const own = nameWords(`${run.tool} ${run.action?.verb ?? ''}`).map(senseInAnyLanguage);
		return own.some((sense) => deeds.includes(sense?.noun ?? sense?.forms.infinitive ?? ''));
	};
	let sent: Set<string> | undefined;
	return {
		effect,
		namesItsDeed,
		askedFor: (status) =>
			namesItsDeed(status) || argumentIndex(run).find(status, { anyCase: true }) !== undefined,
		wasSent(key, value) {
			if (typeof value === 'object') return false;
			// n8n may map an argument to a column of another name.
			sent ??= new Set(
				argumentLeaves(run).flatMap((leaf) => [
					`${plainKey(leaf.key)}=${leaf.text}`,
					`=${leaf.text}`,
				]),
			);
			const isTelling = typeof value === 'string' && value.length >= MIN_TELLING_LENGTH;
			return sent.has(`${key}=${value}`) || (isTelling && sent.has(`=${value}`));
		},
	};
}
