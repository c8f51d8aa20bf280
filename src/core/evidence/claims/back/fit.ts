import type { Run } from '../../../run';
import { argumentLeaves } from '../../result/leaves';
import { traitsOf, type Claim } from '../claim';
import type { Scene } from './scene';
import { spokenIn, shortStem, workOf, workOfTool, type Work } from './work';

/** The sorts of thing that are not other words for each other. An "order" may be a booking. */
const DISTINCT = new Set([
	'event',
	'file',
	'ticket',
	'contact',
	'address',
	'password',
	'card',
	'invoice',
	'note',
]);
/** Many tools do these, and their objects tell them apart. Few refund. */
const COMMON = new Set([
	'send',
	'create',
	'add',
	'save',
	'change',
	'mark',
	'delete',
	'enable',
	'disable',
	'operate',
]);

/** Whether a write is the kind of action that a claim names. One that tells nothing fits any. */
export function fits(run: Run, claim: Claim): boolean {
	const work = workOf(run);
	const kinds = kindsOf(claim);
	if (work.deeds.length === 0) return true;
	if (work.deeds.every((deed) => deed === 'think')) return claim.deed === 'do';
	if (kinds.length === 0) return true;
	if (work.deeds.includes('draft')) return claim.deed === 'draft' || isVague(claim);
	const theirs = work.deeds.flatMap((deed) => traitsOf(deed).kinds);
	if (theirs.some((kind) => kinds.includes(kind))) return !isForAnotherThing(run, claim);
	if (speaksOf(run, claim)) return true;
	// "I've updated your calendar" is fair after making an event, and "I've added it" after a change.
	if (!isVague(claim) || claim.deed === 'remove') return false;
	if (theirs.includes('remove')) return claim.deed === 'change' && affinity(work, claim) > 0;
	const isUnnamed =
		claim.things.length === 0 &&
		claim.deed !== 'copy' &&
		(theirs.includes('create') || (claim.deed === 'add' && theirs.includes('pay')));
	return isUnnamed || (affinity(work, claim) > 0 && !isForAnotherThing(run, claim));
}

const isVague = ({ deed }: Claim) => traitsOf(deed).soft === true;

/** To submit a refund may be to open a ticket for one. */
function kindsOf({ deed, verb }: Claim): string[] {
	const isRequest =
		deed !== verb.deed && deed !== 'draft' && ['submit', 'create', 'save'].includes(verb.deed);
	return isRequest ? [...traitsOf(deed).kinds, 'create'] : traitsOf(deed).kinds;
}

/** `delete_event` does not back "I've deleted the file", unless the run speaks of a file. */
function isForAnotherThing(run: Run, { things, deed }: Claim): boolean {
	// Anything can be saved in a file or a note, and a write of any sort may charge a card.
	if (!['change', 'delete', 'cancel'].includes(deed)) return false;
	const theirs = workOf(run).things;
	const areDistinct = (list: string[]) =>
		list.length > 0 && list.every((thing) => DISTINCT.has(thing));
	// Without its arguments, nothing tells which of a record's fields a run changed.
	if (!areDistinct(things) || !areDistinct(theirs) || argumentLeaves(run).length === 0)
		return false;
	return !things.some((thing) => theirs.includes(thing) || spokenIn(run).things.has(thing));
}

/** Whether a run's name, arguments or result name the deed that is claimed. */
export function speaksOf(run: Run, { deed, verb }: Claim): boolean {
	if (deed === 'other') return workOf(run).stems.has(shortStem(verb.text));
	return workOf(run).deeds.includes(deed) || spokenIn(run).deeds.has(deed);
}

/** How many of a claim's words and things a tool's name has. */
export function affinity({ stems, things }: Work, claim: Claim): number {
	const words = new Set(claim.words.map(shortStem).filter((stem) => stems.has(stem)));
	return words.size + (claim.things.some((thing) => things.includes(thing)) ? 1 : 0);
}

/** Whether a tool exists to do just what a claim says, as `send_email` for "an email was sent". */
export function hasToolFor(claim: Claim, { writeTools }: Scene): boolean {
	return writeTools.some((tool) => isMadeFor(tool, claim));
}

function isMadeFor(tool: string, claim: Claim): boolean {
	const work = workOfTool(tool);
	if (claim.deed === 'other') return work.stems.has(shortStem(claim.verb.text));
	if (!work.deeds.includes(claim.deed)) return false;
	const isNotice = claim.things.includes('notice') && work.things.includes('message');
	return !COMMON.has(claim.deed) || work.stems.size === 1 || affinity(work, claim) > 0 || isNotice;
}
