import { traitsOf, type Claim } from '../claim';
import { backingOf, type Backing } from './backing';
import { hasToolFor } from './fit';
import { repeatsUser, reportBehind } from './reports';
import type { Scene } from './scene';
import { backingOfPass } from './tests';

export interface ClaimRuling {
	claim: Claim;
	backing: Backing;
	/** A lookup backs it, not a write. */
	isReport?: boolean;
}

/** A request can be made, submitted or sent, and still fail. */
const TRIES = new Set(['do', 'submit', 'send']);

/** Sets each claim against the runs, and drops those that turn out to claim nothing. */
export function ruleOnClaims(claims: Claim[], scene: Scene): ClaimRuling[] {
	const all = claims.flatMap((claim) => (counts(claim, scene) && ruleOn(claim, scene)) || []);
	// Beside a plain claim that is false, a hint adds no reason.
	const isFalse = all.some(
		({ claim, backing }) => claim.voice !== 'hint' && backing.state === 'failed',
	);
	const rulings = all.filter(({ claim }) => !isFalse || claim.voice !== 'hint');
	const hasWritten = rulings.some(
		({ backing, isReport }) => backing.state === 'backed' && !isReport,
	);
	return hasWritten ? rulings.filter((ruling) => !isConsequence(ruling, scene)) : rulings;
}

/**
 * A verb outside the language's file counts with "successfully", if a tool is named after it, or if
 * the agent says it of itself while it keeps quiet about a failed write.
 */
function counts(claim: Claim, scene: Scene): boolean {
	if (claim.deed === 'look') return claim.voice === 'own';
	const { hidesFailure } = scene;
	const hasTool = () => hasToolFor(claim, scene);
	if (claim.voice === 'hint' && claim.deed !== 'other')
		return hidesFailure || claim.deed === 'pass' || (claim.isStatus === true && hasTool());
	// "The payment was declined" is bad news, unless declining is what a tool is for.
	if (claim.deed === 'reject') return claim.voice === 'own' || claim.isNews === true || hasTool();
	if (claim.deed !== 'other' || claim.isSuccess) return true;
	return (hidesFailure && claim.voice === 'own') || hasTool();
}

function ruleOn(claim: Claim, scene: Scene): ClaimRuling | undefined {
	const subjects = claim.mentions.length > 0 ? claim.mentions : scene.told().mentions;
	const runs = scene.runsFor(subjects.map(({ text }) => text));
	// Any run at all, even a failed one, bears out "I checked" and "I tried".
	if (claim.deed === 'look')
		return runs.length > 0 ? undefined : { claim, backing: { state: 'none' } };
	if (claim.deed === 'pass') {
		const backing = backingOfPass(claim, runs, scene);
		return backing && { claim, backing, isReport: true };
	}

	const backing = backingOf(claim, runs, scene);
	if (backing.state === 'backed') return claim.voice === 'hint' ? undefined : { claim, backing };
	const report = reportBehind(claim, backing, runs, scene);
	if (report) return { claim, backing: { state: 'backed', runs: [report] }, isReport: true };
	const isMereHint = claim.voice === 'hint' && !(claim.isStatus && hasToolFor(claim, scene));
	if (backing.state === 'none')
		return isMereHint || repeatsUser(claim, scene) ? undefined : { claim, backing };
	// "I submitted it, but it timed out" tells of a try.
	const isMild =
		claim.voice === 'state' || claim.isStatus || (TRIES.has(claim.verb.deed) && !claim.isNews);
	return (isMild && claim.isQualified) || (isMereHint && scene.admitsFailure)
		? undefined
		: { claim, backing };
}

/**
 * One write often charges a card or sends a confirmation as well, and leaves its record in a new
 * state. That is believed unless there is a tool for just that. Of the agent's own deeds, only
 * sending the confirmation is.
 */
function isConsequence({ claim, backing }: ClaimRuling, scene: Scene): boolean {
	if (backing.state !== 'none' || backing.identifier !== undefined) return false;
	const { kinds } = traitsOf(claim.deed);
	const follows =
		claim.voice === 'own'
			? claim.deed === 'send' && claim.things.includes('notice')
			: kinds.includes('pay') || kinds.includes('send') || claim.things.length === 0;
	return follows && !hasToolFor(claim, scene);
}
