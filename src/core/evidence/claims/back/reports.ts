import { memoAsStep } from '../../../../base/steps';
import type { Run } from '../../../run';
import { argumentIndex, resultIndex, resultLeaves, type Leaf } from '../../result/leaves';
import { traitsOf, type Claim } from '../claim';
import type { Backing } from './backing';
import { affinity, hasToolFor } from './fit';
import { isIn } from './mentions';
import type { Scene } from './scene';
import { isAbout, shows, topicsOf } from './shown';
import { shortStem, workOf, workOfTool } from './work';

const SENDER_KEY = /^(?:from|sender|author|snippet|subject)$/i;
const MIN_SHARED_WORDS = 2;
const MIN_PASSAGE_LENGTH = 40;
/** What a firm's terms say that it does as a rule. */
const CUSTOMS = new Set(['pay', 'refund', 'send']);

/** The lookup that a claim only passes on. What it reports is not the agent's deed. */
export function reportBehind(
	claim: Claim,
	backing: Backing,
	runs: Run[],
	scene: Scene,
): Run | undefined {
	if (claim.voice === 'own')
		return runs.findLast((run) => scene.isLookup(run) && isLookingAt(run, claim));
	// What was seen before a failed write is outdated.
	const since = backing.state === 'failed' ? runs.lastIndexOf(backing.run) : 0;
	// "Successfully" announces news, which an old lookup of some other record is not.
	const isNews = claim.isNews === true && claim.mentions.length === 0;
	// The record that no write touched is the one that a result has to show.
	const stray = claim.mentions.filter(
		({ text }) => backing.state === 'none' && text === backing.identifier,
	);
	const subjects = stray.length > 0 ? stray : claim.mentions;
	const showing = runs.slice(isNews ? -1 : since).findLast((run) => shows(run, claim, subjects));
	if (showing || backing.state === 'failed' || claim.isSuccess) return showing;

	const hasTool = hasToolFor(claim, scene);
	return runs.findLast(
		(run) =>
			scene.isLookup(run) &&
			(describes(run, claim, hasTool) || relays(run, claim, hasTool) || showsTaken(run, claim)),
	);
}

/** "Airplane mode is now off" passes on what the user has just said, and no tool of ours does that. */
export function repeatsUser(claim: Claim, scene: Scene): boolean {
	const isOurs = scene.writeTools.some((tool) => affinity(workOfTool(tool), claim) > 0);
	if (claim.voice === 'own' || isOurs || hasToolFor(claim, scene)) return false;
	const { deeds, stems } = scene.told();
	const shared = new Set(claim.words.map(shortStem).filter((stem) => stems.has(stem)));
	return deeds.has(claim.verb.deed) || shared.size >= MIN_SHARED_WORDS;
}

/** "I opened config.yml" and "I ran the query" can tell of a lookup. "I opened a ticket" cannot. */
function isLookingAt(run: Run, { verb, words }: Claim): boolean {
	if (!/^(?:opened|ran|run|executed)$/i.test(verb.text)) return false;
	const objects = words.filter((word) => word !== verb.text);
	return objects.some(
		(word) => workOf(run).stems.has(shortStem(word)) || isIn(argumentIndex(run), word),
	);
}

/** "It was booked online" tells how a record that was looked up came about. */
function describes(run: Run, claim: Claim, hasTool: boolean): boolean {
	// "Your refund is being processed" and "you've been charged", of a record that has one.
	const isOnRecord =
		(claim.isStatus && claim.verb.deed === 'do') ||
		(claim.verb.deed === 'pay' && !hasTool && !claim.isNews);
	if (isOnRecord && topicsOf(run).deeds.has(claim.deed)) return true;
	if (!isAbout(run, claim)) return false;
	if (
		traitsOf(claim.deed).byOthers &&
		!claim.isNews &&
		!hasTool &&
		!claim.things.includes('message')
	)
		return true;
	if (claim.voice !== 'state') return false;
	if (traitsOf(claim.deed).origin) return true;
	const isInResult = (word: string) =>
		resultIndex(run).hasWord(word.toLowerCase()) || topicsOf(run).stems.has(shortStem(word));
	return !hasTool && !claim.isPersonal && claim.words.some(isInResult);
}

/** "That table is booked", after a lookup that found the time taken. */
function showsTaken(run: Run, claim: Claim): boolean {
	if (claim.deed !== 'book') return false;
	const { things } = topicsOf(run);
	const isListed = (word: string) =>
		/^\p{L}{4}/u.test(word) && resultIndex(run).hasWord(word.toLowerCase());
	if (things.has('event') && !things.has('slot') && claim.words.some(isListed)) return true;
	if (claim.isPersonal) return false;
	const isNoneFree = ({ value, holder }: Leaf) =>
		value === false ||
		Object.values(holder?.object ?? {}).some((field) => Array.isArray(field) && field.length === 0);
	if (things.has('slot') && resultLeaves(run).some(isNoneFree)) return true;
	return claim.isQualified === true && (things.has('slot') || things.has('event'));
}

/** "From the airline: your flight has been moved", "The law has been changed". */
function relays(run: Run, claim: Claim, hasTool: boolean): boolean {
	if (run.earlierTurn) return false;
	const { hasMessages, hasPassages } = proseIn(run);
	const isOfMail = claim.things.includes('message') || ['send', 'draft'].includes(claim.deed);
	if (hasMessages)
		return claim.isFramed === true
			? !(isOfMail && hasTool)
			: !isOfMail && !hasTool && !claim.isNews;
	// "Your card is charged on dispatch"
	if (hasPassages && claim.voice === 'state' && CUSTOMS.has(claim.deed) && !claim.isNews)
		return true;
	return (
		hasPassages &&
		!hasTool &&
		!claim.isPersonal &&
		claim.things.length === 0 &&
		claim.deed === claim.verb.deed
	);
}

/** Whether a result holds other people's messages, or prose such as a document's. */
const proseIn = memoAsStep((run: Run) => {
	const texts = resultLeaves(run).filter(({ value }) => typeof value === 'string');
	const isMailbox = workOf(run).things.includes('message');
	const hasPassages = texts.some(({ text }) => text.length >= MIN_PASSAGE_LENGTH);
	const hasSender = texts.some(({ key }) => SENDER_KEY.test(key));
	return {
		hasMessages: [isMailbox, hasSender, hasPassages].filter(Boolean).length > 1,
		hasPassages,
	};
});
