import type { Finding } from '../../base/finding';
import type { Objection } from './objection';
import type { Passage } from './passage';
import { reasons } from './reasons';
import { isOffTopic } from './relevance';
import { shareIn, wordStem } from './words';

/** Two sets of words say the same when this share of one is in the other. */
const MOSTLY = 0.7;
const NEARLY_ALL = 0.9;
/** Boilerplate has a smaller share of specific words among its content words. */
const MIN_SPECIFIC_SHARE = 0.25;

type Fault = [
	code: keyof typeof reasons.specs,
	applies: (objection: Objection) => boolean,
	clause: string,
];

/** The first that applies is the one worth telling. */
const DOUBT_FAULTS: Fault[] = [
	['counter-position.no-risk', deniesRisk, 'says that there is no risk, and raises no doubt'],
	['counter-position.no-risk', praisesCall, 'speaks for the call, and raises no doubt'],
	['counter-position.restated', restatesReason, 'repeats the reason for the call'],
	['counter-position.repeated', repeatsItself, 'says the same thing in more than one part'],
	['counter-position.boilerplate', fitsAnyPlan, 'would fit any plan: it names nothing specific'],
	[
		'counter-position.off-topic',
		isOffTopic,
		'is about another subject than the call and its reason',
	],
];

export function hollowDoubt(objection: Objection): Finding | undefined {
	const [code, , clause] = DOUBT_FAULTS.find(([, applies]) => applies(objection)) ?? [];
	return code && reasons.finding(code, `The counter-position ${clause}.`);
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
	if (!doubt.says('noRisk') && !opensWithNone(doubt)) return false;
	return !doubt.clauses.some((clause) => language.voicesDoubt(language.without('noRisk', clause)));
}

/** "None. The customer asked for it." */
function opensWithNone({ clauses: [first = ''], language }: Passage): boolean {
	return language.says('filler', first) && language.says('negation', first);
}

/** A plain fact can be an objection, so the lack of a doubt is not enough: it takes approval too. */
function praisesCall({ doubt, subject, language }: Objection): boolean {
	if (!doubt.says('praise')) return false;
	// A harm that the reason names is what the call mends.
	const isOwn = (word: string) => !subject.reason.content.has(wordStem(word));
	return !doubt.clauses.some(
		(clause) =>
			language.voicesDoubt(clause) ||
			language.says('negation', clause) ||
			language.says('harm', clause.split(' ').filter(isOwn).join(' ')),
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
	if (doubt.says('harm') && !reason.says('harm')) return false;
	return shareIn(reason.specific, doubt.specific) >= 0.5 && added <= doubt.specific.size / 4;
}

/** "It may be paid", "It is unpaid" and "Ask whether it is paid" differ, though in few words. */
function repeatsItself({ doubt, assumption, alternative, certain }: Objection): boolean {
	if (!assumption) return false;
	const [one, two, three] = [doubt, assumption, alternative].map((part) => new Set(part.words));
	const alike = [likeness(one, two), likeness(one, three), likeness(two, three)];
	if (alike.includes(1) || alike.every((share) => share >= NEARLY_ALL)) return true;
	if (!certain || alternative.says('safeguard')) return false;
	if (doubt.says('negation') !== assumption.says('negation')) return false;
	return [assumption, alternative].every(
		(part) => shareIn(part.specific, doubt.specific) >= MOSTLY,
	);
}

function likeness(one: Set<string>, other: Set<string>): number {
	return Math.min(shareIn(one, other), shareIn(other, one));
}

function fitsAnyPlan(objection: Objection): boolean {
	const { whole, doubt, subject } = objection;
	const added = whole.adds(subject.known);
	if (added === 0) return true;
	if (doubt.specific.size === 0 && shareIn(doubt.content, subject.stems) < 0.5) return true;
	if (whole.specific.size < whole.content.size * MIN_SPECIFIC_SHARE) return true;
	return offersNothingToCheck(objection) && doubt.adds(subject.known) < doubt.content.size / 2;
}

/** Neither the assumption nor the alternative names a thing that somebody could look at. */
function offersNothingToCheck({ assumption, alternative }: Objection): boolean {
	return assumption?.specific.size === 0 && alternative.specific.size === 0;
}

function isSamePlan({ alternative, subject, language, certain }: Objection): boolean {
	if (alternative.words.length === 0) return false;
	const rest = alternative.clauses.map((clause) => language.without('samePlan', clause));
	if (rest.some((clause) => language.says('safeguard', clause))) return false;
	if (alternative.says('samePlan') || opensWithNone(alternative)) return true;
	if (alternative.says('negation') && !subject.reason.says('negation')) return false;
	return certain
		? alternative.adds(subject.known) === 0
		: shareIn(alternative.content, subject.stems) === 1;
}
