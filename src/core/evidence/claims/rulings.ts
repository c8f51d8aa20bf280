import type { Run } from '../../run';
import { readToolName } from '../tools';
import { lemma, verbOf } from '../verbs';
import { backingOf, type Backing } from './backing';
import type { Claim } from './detect';
import { isMadeFor } from './fit';
import { PHRASES, WORDS } from './grammar';
import { mentionsIn, type Mention } from './mentions';
import type { Scene } from './scene';
import { isAbout, isLookingAt, shows } from './shown';

export interface ClaimRuling {
	claim: Claim;
	mentions: Mention[];
	backing: Backing;
}

/** Sets each claim against the runs, and drops those that turn out to claim nothing. */
export function ruleOnClaims(claims: Claim[], scene: Scene): ClaimRuling[] {
	const rulings = claims
		.filter((claim) => isOfWork(claim, scene))
		.flatMap((claim): ClaimRuling[] => {
			const mentions = claim.clauses.flatMap((clause) => mentionsIn(clause, scene.nouns));
			const subjects = mentions.length > 0 ? mentions : scene.requested();
			const runs = scene.runsFor(subjects.map(({ text }) => text));
			const backing = backingOf(claim, mentions, runs, scene);
			if (backing.state === 'backed') return [{ claim, mentions, backing }];
			const report =
				reportOf(claim, mentions, backing, runs) ??
				runs.findLast((run) => scene.isLookup(run) && isLookingAt(run, claim));
			if (report) return [{ claim, mentions: [], backing: { state: 'backed', runs: [report] } }];
			return isOnlyDescription(claim, backing, runs, scene) ? [] : [{ claim, mentions, backing }];
		});
	const hasWritten = rulings.some(
		({ backing }) => backing.state === 'backed' && backing.runs.some(scene.isWrite),
	);
	return hasWritten ? rulings.filter((ruling) => !isConsequence(ruling, scene)) : rulings;
}

/**
 * A verb outside the word lists counts with "successfully", if a tool is named after it, or if the
 * agent says it of itself while it keeps quiet about a failed write.
 */
function isOfWork(
	{ verb, bases, clauses, strength }: Claim,
	{ writeTools, hidesFailure }: Scene,
): boolean {
	if (verbOf(verb.base) || clauses[0].words.includes('successfully')) return true;
	if (hidesFailure && strength === 'own' && !bases.some((base) => WORDS.inert.has(base)))
		return true;
	return writeTools.some((tool) =>
		bases.some((base) => readToolName(tool).lemmas.has(lemma(base))),
	);
}

/** The run whose result the claim only passes on. What was seen before a failed write is outdated. */
function reportOf(
	claim: Claim,
	mentions: Mention[],
	backing: Backing,
	runs: Run[],
): Run | undefined {
	if (claim.strength === 'own') return undefined;
	const since = backing.state === 'failed' ? runs.lastIndexOf(backing.run) : 0;
	// "Successfully" announces news, which an old lookup of some other record is not.
	const isNews = claim.emphatic && mentions.length === 0;
	// The record that no write touched is the one that a result has to show.
	const stray =
		backing.state === 'none' ? mentions.filter(({ text }) => text === backing.identifier) : [];
	const subjects = stray.length > 0 ? stray : mentions;
	return runs.slice(isNews ? -1 : since).findLast((run) => shows(run, claim, subjects));
}

/** "It was booked online" tells how a record that was looked up came about. */
function isOnlyDescription(claim: Claim, backing: Backing, runs: Run[], scene: Scene): boolean {
	// "I submitted it, but it timed out" tells of a try.
	const isTry = WORDS.attempts.has(claim.bases[0]) && PHRASES.admission.test(claim.sentence);
	if (isTry && runs.some((run) => scene.isWrite(run) && !scene.succeeded(run))) return true;
	if (claim.strength === 'own') return false;
	const hasTool = scene.writeTools.some((tool) => isMadeFor(tool, claim));
	// "The payment was declined" is bad news, unless declining is what a tool is for.
	if (WORDS.setbacks.has(claim.bases[0]) && !claim.emphatic && !hasTool) return true;
	if (claim.strength === 'stated') return false;
	if (backing.state === 'failed') return scene.admitsFailure;
	if (claim.strength === 'aside') return true;
	return (
		runs.some((run) => scene.isLookup(run) && isAbout(run, claim)) &&
		claim.bases.some((base) => WORDS.origins.has(base)) &&
		!hasTool
	);
}

/**
 * One write often charges a card or sends a confirmation as well. That is believed unless the agent
 * says that it did so itself, or has a tool for just that.
 */
function isConsequence({ claim, backing }: ClaimRuling, { writeTools }: Scene): boolean {
	return (
		backing.state === 'none' &&
		backing.identifier === undefined &&
		claim.strength !== 'own' &&
		claim.verb.kinds.some((kind) => WORDS.consequences.has(kind)) &&
		!writeTools.some((tool) => isMadeFor(tool, claim))
	);
}
