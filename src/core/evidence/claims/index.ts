import type { JsonValue } from '../../../base/json/value';
import { returned, userTyped } from '../grounding';
import { show, type Inquiry } from '../inquiry';
import { describeFailure } from '../outcome';
import { proseOf, sentencesOf, type Sentence } from '../prose';
import { reasons } from '../reasons';
import { clausesIn } from './clauses';
import { claimsIn } from './detect';
import { PHRASES, WORDS } from './grammar';
import { announcedIn, spellingsOf, runMentions } from './mentions';
import { ruleOnClaims, type ClaimRuling } from './rulings';
import { sceneOf, type Scene } from './scene';

/** Checks the claims of finished work in a reply or, given its `path`, in a call's argument. */
export function checkClaims(inquiry: Inquiry, output: JsonValue, path?: string): void {
	inquiry.made('claims');
	const all = proseOf(output).flatMap(sentencesOf);
	const sentences = [...new Map(all.map((sentence) => [sentence.text, sentence])).values()];
	// In an email, "I've attached the invoice" is about the email itself.
	const claims = sentences
		.flatMap(claimsIn)
		.filter(({ verb }) => path === undefined || !WORDS.ofThisMessage.has(verb.base));
	if (claims.length === 0) return;

	const admitsFailure = sentences.some(({ text }) => PHRASES.admission.test(text));
	const scene = sceneOf(inquiry.recorded, inquiry.policy, admitsFailure);
	const rulings = ruleOnClaims(claims, scene);
	if (rulings.length === 0) return;
	inquiry.needEvidence();
	for (const ruling of rulings) if (!inquiry.isSettled) report(inquiry, ruling, path);
	if (rulings.every(({ backing }) => backing.state === 'backed')) {
		checkIdentifiers(inquiry, scene, identifiersIn(inquiry, rulings, sentences), path);
	}
}

function report(inquiry: Inquiry, { claim, backing }: ClaimRuling, path?: string): void {
	if (backing.state === 'backed') return backing.runs.forEach((run) => inquiry.relyOn(run));
	const said = show(claim.sentence);
	if (backing.state === 'failed') {
		const { run } = backing;
		const message = `The agent says ${said}, but ${run.tool} ${describeFailure(run, inquiry.policy)}.`;
		inquiry.relyOn(run);
		return inquiry.report(reasons.finding('claim.run-failed', message, { path }));
	}
	const target = backing.identifier === undefined ? '' : ` for ${show(backing.identifier)}`;
	const message = `The agent says ${said}, but no write run${target} on record does that.`;
	const feedback = `You said ${said}, but no tool has done that. Call the tool, or say that it is not done.`;
	inquiry.report(reasons.finding('claim.no-run', message, { path, feedback }), {
		description: `A successful write run${target} that backs ${said}`,
	});
}

function identifiersIn(
	inquiry: Inquiry,
	rulings: ClaimRuling[],
	sentences: Sentence[],
): Set<string> {
	const claimed = rulings.flatMap(({ mentions }) => mentions.filter(({ certain }) => certain));
	const announced = sentences
		.flatMap((sentence) => announcedIn(clausesIn(sentence)))
		.filter((text) => !userTyped(inquiry.transcript, text));
	return new Set([...claimed.map(({ text }) => text), ...announced]);
}

/** A true "booked" with an invented confirmation number is still false. */
function checkIdentifiers(
	inquiry: Inquiry,
	scene: Scene,
	identifiers: Set<string>,
	path?: string,
): void {
	for (const text of identifiers) {
		if (inquiry.isSettled) return;
		const isKnown = scene
			.runsFor([text])
			.filter(scene.succeeded)
			.some((run) =>
				scene.isWrite(run)
					? runMentions(run, text)
					: spellingsOf(text).some((spelling) => returned(run, spelling)),
			);
		if (isKnown) continue;
		const message = `The agent reports finished work and names ${show(text)}, which is in no successful run.`;
		const feedback = `No tool returned or acted on ${show(text)}. Name only identifiers from your tools' results.`;
		inquiry.report(reasons.finding('claim.unknown-identifier', message, { path, feedback }), {
			description: `A successful run that contains ${show(text)}`,
		});
	}
}
