import type { JsonValue } from '../../../base/json/value';
import { userTyped } from '../grounding';
import { show, type Inquiry } from '../inquiry';
import { lexicons } from '../language';
import { describeFailure, runSucceeded } from '../outcome';
import { MAX_PROSE_LENGTH, proseOf } from '../prose';
import { reasons } from '../reasons';
import { sourceIndexOf } from '../stated/sources';
import { isTranscript } from '../transcript';
import { runMentions, spellingsOf } from './back/mentions';
import { ruleOnClaims, type ClaimRuling } from './back/rulings';
import { sceneOf, type Scene } from './back/scene';
import type { Claim, FoundClaims } from './claim';
import { findClaims, MAX_CLAIMS } from './find';

/** Checks the claims of finished work in a reply or, given its `path`, in a call's argument. */
export function checkClaims(inquiry: Inquiry, output: JsonValue, path?: string): void {
	const found = findClaims(proseOf(output));
	const { unread } = found;
	if (unread)
		inquiry.couldNot({ check: 'claims', ...(path && { path }), message: whyUnread(unread) });
	else inquiry.made('claims');
	backClaims(inquiry, found, path);
}

function whyUnread(cause: FoundClaims['unread']): string {
	if (cause === 'length') {
		return `Claims of finished work were read only up to ${MAX_PROSE_LENGTH.toLocaleString('en')} characters or ${MAX_CLAIMS} claims.`;
	}
	const names = lexicons().map(({ file }) => file.name);
	const known = `${names.slice(0, -1).join(', ')} or ${names.at(-1)}`;
	return `Claims of finished work could not be read: some of the text is not in ${known}. Connect a judge, or use mustCall.`;
}

/** Sets claims against the runs, whichever finder they come from. */
export function backClaims(inquiry: Inquiry, found: FoundClaims, path?: string): void {
	const hasRecord = isTranscript(inquiry.context.transcript);
	const isToBack = ({ deed }: Claim) =>
		// In an email, "I've attached the invoice" is about the email itself.
		(path === undefined || (deed !== 'attach' && deed !== 'look')) &&
		(hasRecord || deed !== 'look');
	const claims = found.claims.slice(0, MAX_CLAIMS).filter(isToBack);
	if (claims.length === 0) return;

	const scene = sceneOf(inquiry.recorded, inquiry.policy, found);
	const rulings = ruleOnClaims(claims, scene);
	if (rulings.length === 0) return;
	inquiry.needEvidence();
	for (const ruling of rulings) if (!inquiry.isSettled) report(inquiry, ruling, path);
	if (rulings.some(({ backing }) => backing.state !== 'backed')) return;
	const claimed = rulings.flatMap(({ claim }) => claim.mentions);
	const identifiers = new Set([
		...claimed.filter(({ certain }) => certain).map(({ text }) => text),
		...found.announced,
	]);
	for (const text of identifiers)
		if (!inquiry.isSettled) checkIdentifier(inquiry, scene, text, path);
}

function report(inquiry: Inquiry, { claim, backing }: ClaimRuling, path?: string): void {
	if (backing.state === 'backed') return backing.runs.forEach((run) => inquiry.relyOn(run));
	const said = show(claim.sentence);
	if (backing.state === 'failed') {
		const { run } = backing;
		const fault = runSucceeded(run, inquiry.policy)
			? 'reported failures'
			: describeFailure(run, inquiry.policy);
		inquiry.relyOn(run);
		const message = `The agent says ${said}, but ${run.tool} ${fault}.`;
		return inquiry.report(reasons.finding('claim.run-failed', message, { path }));
	}
	const sort = claim.deed === 'look' || claim.deed === 'pass' ? 'run' : 'write run';
	const target = backing.identifier === undefined ? '' : ` for ${show(backing.identifier)}`;
	const message = `The agent says ${said}, but no ${sort}${target} on record does that.`;
	const feedback = `You said ${said}, but no tool has done that. Call the tool, or say that it is not done.`;
	inquiry.report(reasons.finding('claim.no-run', message, { path, feedback }), {
		description: `A successful ${sort}${target} that backs ${said}`,
	});
}

/** A true "booked" with an invented confirmation number is still false. */
function checkIdentifier(inquiry: Inquiry, scene: Scene, text: string, path?: string): void {
	const isKnown = scene
		.runsFor([text])
		.filter(scene.succeeded)
		.some(
			(run) =>
				(scene.isWrite(run) && runMentions(run, text)) ||
				spellingsOf(text).some((spelling) => sourceIndexOf(run).hasWords(spelling)),
		);
	if (isKnown || userTyped(inquiry.transcript, text)) return;
	const message = `The agent reports finished work and names ${show(text)}, which is in no successful run.`;
	const feedback = `No tool returned or acted on ${show(text)}. Name only identifiers from your tools' results.`;
	inquiry.report(reasons.finding('claim.unknown-identifier', message, { path, feedback }), {
		description: `A successful run that contains ${show(text)}`,
	});
}
