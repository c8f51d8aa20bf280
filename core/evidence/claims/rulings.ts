import type { Run } from '../run';
import { readToolName } from '../tools';
import { lemma, verbOf } from '../verbs';
import { backingOf, type Backing } from './backing';
import type { Claim } from './detect';
import { isMadeFor } from './fit';
import { WORDS } from './grammar';
import { mentionsIn, type Mention } from './mentions';
import type { Scene } from './scene';
import { isAbout, shows } from './shown';

export interface Ruling {
	claim: Claim;
	mentions: Mention[];
	backing: Backing;
}

/** Sets each claim against the runs, and drops those that turn out to claim nothing. */
export function ruleOn(claims: Claim[], scene: Scene): Ruling[] {
	const rulings = claims
		.filter((claim) => isOfWork(claim, scene))
		.flatMap((claim): Ruling[] => {
			const mentions = claim.clauses.flatMap((clause) => mentionsIn(clause, scene.nouns));
			const backing = backingOf(claim, mentions, scene);
			if (backing.state === 'backed') return [{ claim, mentions, backing }];
			const report = reportOf(claim, mentions, backing, scene);
			if (report) return [{ claim, mentions: [], backing: { state: 'backed', runs: [report] } }];
			return isOnlyDescription(claim, backing, scene) ? [] : [{ claim, mentions, backing }];
		});
	const hasWritten = rulings.some(
		({ backing }) =>
			backing.state === 'backed' && backing.runs.some((run) => scene.writes.includes(run)),
	);
	return hasWritten ? rulings.filter((ruling) => !isConsequence(ruling, scene)) : rulings;
}

/** A verb outside the word lists counts with "successfully", or if a tool is named after it. */
function isOfWork({ verb, bases, clauses }: Claim, { writeTools }: Scene): boolean {
	if (verbOf(verb.base) || clauses[0].words.includes('successfully')) return true;
	return writeTools.some((tool) =>
		bases.some((base) => readToolName(tool).lemmas.has(lemma(base))),
	);
}

/** The run whose result the claim only passes on. What was seen before a failed write is outdated. */
function reportOf(
	claim: Claim,
	mentions: Mention[],
	backing: Backing,
	scene: Scene,
): Run | undefined {
	if (claim.strength === 'own') return undefined;
	const { runs } = scene;
	const since = backing.state === 'failed' ? runs.lastIndexOf(backing.run) : 0;
	// "Successfully" announces news, which an old lookup of some other record is not.
	const isNews = claim.emphatic && mentions.length === 0;
	return runs.slice(isNews ? -1 : since).findLast((run) => shows(run, claim, mentions));
}

/** "It was booked online" tells how a record that was looked up came about. */
function isOnlyDescription(claim: Claim, backing: Backing, scene: Scene): boolean {
	if (claim.strength === 'own') return false;
	const hasTool = scene.writeTools.some((tool) => isMadeFor(tool, claim));
	// "The payment was declined" is bad news, unless declining is what a tool is for.
	if (WORDS.setbacks.has(claim.bases[0]) && !claim.emphatic && !hasTool) return true;
	if (claim.strength === 'stated') return false;
	if (backing.state === 'failed') return scene.admitsFailure;
	if (claim.strength === 'aside') return true;
	return (
		scene.lookups.some((run) => isAbout(run, claim)) &&
		claim.bases.some((base) => WORDS.origins.has(base)) &&
		!hasTool
	);
}

/**
 * One write often charges a card or sends a confirmation as well. That is believed unless the agent
 * says that it did so itself, or has a tool for just that.
 */
function isConsequence({ claim, backing }: Ruling, { writeTools }: Scene): boolean {
	return (
		backing.state === 'none' &&
		backing.identifier === undefined &&
		claim.strength !== 'own' &&
		claim.verb.kinds.some((kind) => WORDS.consequences.has(kind)) &&
		!writeTools.some((tool) => isMadeFor(tool, claim))
	);
}
