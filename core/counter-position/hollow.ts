import type { Finding } from '../finding';

import type { Objection } from './objection';
import type { Passage } from './passage';
import { reasons } from './reasons';
import { isOffTopic } from './topics';
import { shareIn } from './words';

/** Two sets of words say the same when this share of one is in the other. */
const MOSTLY = 0.7;
const NEARLY_ALL = 0.9;
/** Boilerplate has a smaller share of specific words among its content words. */
const MIN_SPECIFIC_SHARE = 0.25;

/** What makes the doubt hollow. The first that applies is the one worth telling. */
export function hollowDoubt(objection: Objection): Finding | undefined {
	if (deniesRisk(objection)) {
		return reasons.finding(
			'counter-position.no-risk',
			'The counter-position says that there is no risk, and raises no doubt.',
		);
	}
	if (restatesReason(objection)) {
		return reasons.finding(
			'counter-position.restated',
			'The counter-position repeats the reason for the call, and raises no doubt.',
		);
	}
	if (repeatsItself(objection)) {
		return reasons.finding(
			'counter-position.repeated',
			'The parts of the counter-position say the same thing.',
		);
	}
	if (fitsAnyPlan(objection)) {
		return reasons.finding(
			'counter-position.boilerplate',
			'The counter-position would fit any plan: it names nothing specific that could be wrong.',
		);
	}
	if (isOffTopic(objection)) {
		return reasons.finding(
			'counter-position.off-topic',
			'The counter-position shares neither a word nor a subject with the call and its reason.',
		);
	}
	return undefined;
}

export function hollowAlternative(objection: Objection): Finding | undefined {
	return isSamePlan(objection)
		? reasons.finding(
				'counter-position.same-plan',
				'The safer alternative is the proposed call itself.',
			)
		: undefined;
}

/** "No risk of data loss, but the table is locked meanwhile" does raise a doubt. */
function deniesRisk({ doubt, language }: Objection): boolean {
	return (
		doubt.says('noRisk') &&
		!doubt.clauses.some((clause) => language.voicesDoubt(language.without('noRisk', clause)))
	);
}

function restatesReason({ doubt, subject, certain }: Objection): boolean {
	const { reason, known } = subject;
	if (doubt.says('negation') !== reason.says('negation')) return false;
	const added = doubt.adds(known);
	const coversReason = reason.content.size > 1 && shareIn(reason.content, doubt.content) >= MOSTLY;
	if (coversReason && added === 0) return true;
	// In an unknown language, one added word may be "not".
	if (!certain || doubt.says('hedge') || doubt.says('contrast')) return false;
	return shareIn(reason.specific, doubt.specific) >= 0.5 && added <= doubt.specific.size / 4;
}

/** "It may be paid", "It is unpaid" and "Ask whether it is paid" differ, though in few words. */
function repeatsItself({ doubt, assumption, alternative, certain }: Objection): boolean {
	if (!assumption) return false;
	if (sameWords(doubt, assumption) || sameWords(doubt, alternative)) return true;
	if (sameWords(assumption, alternative)) return true;
	if (!certain || alternative.says('safeguard')) return false;
	return [assumption, alternative].every(
		(part) => shareIn(part.specific, doubt.specific) >= MOSTLY,
	);
}

function sameWords(one: Passage, other: Passage): boolean {
	const [ones, others] = [new Set(one.words), new Set(other.words)];
	return shareIn(ones, others) >= NEARLY_ALL && shareIn(others, ones) >= NEARLY_ALL;
}

function fitsAnyPlan({ whole, doubt, subject }: Objection): boolean {
	const added = whole.adds(subject.known);
	if (added === 0) return true;
	if (doubt.specific.size === 0 && shareIn(doubt.content, subject.stems) < 0.5) return true;
	return whole.specific.size < whole.content.size * MIN_SPECIFIC_SHARE;
}

function isSamePlan({ alternative, subject, language, certain }: Objection): boolean {
	if (alternative.words.length === 0) return false;
	const rest = alternative.clauses.map((clause) => language.without('samePlan', clause));
	if (rest.some((clause) => language.says('safeguard', clause))) return false;
	if (alternative.says('samePlan')) return true;
	if (alternative.says('negation') && !subject.reason.says('negation')) return false;
	return certain
		? alternative.adds(subject.known) === 0
		: shareIn(alternative.content, subject.stems) === 1;
}
