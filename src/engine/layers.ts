import type { Finding } from '../base/finding';
import { addTo } from '../core/decision';
import type { Policy } from '../core/policy/policy';
import type { Call } from '../core/proposal/types';
import { decodeCall } from '../core/tool-call/decode';
import type { Case, DecisionRequest, Evaluation, Stage } from './request';

/** Evaluates a request by each of a policy's layers alone, so that none can loosen another. */
export function acrossLayers(
	whole: Evaluation,
	policy: Policy,
	proposed: DecisionRequest,
	stages: readonly Stage[],
	evaluate: (layer: Policy, request: DecisionRequest, stages: readonly Stage[]) => Evaluation,
): void {
	const decodes = stages.includes('tool-call') || stages.includes('evidence');
	const request = decodes ? decodedRequest(proposed, policy.deciding) : proposed;
	if (request.reading?.kind === 'call') whole.call = request.reading.proposal.call;
	const accepted: Array<DecisionRequest['seen']> = [];

	for (const layer of policy.layers) {
		const isShared = layer !== policy.layers[0];
		// A counter-position is the node's own business, unless a shared risk tier asks for one.
		const asksForNone = isShared && (!whole.call || layer.riskOf(whole.call.name) === 'low');
		const own = asksForNone ? stages.filter((stage) => stage !== 'counter-position') : stages;
		const seen = Object.create(request.seen) as DecisionRequest['seen'];
		accepted.push(seen);
		const part = evaluate(layer, { ...request, seen, refusal: undefined }, own);
		const findings = isShared ? part.findings.flatMap(asShared) : part.findings;
		if (layer.mode === policy.mode) addTo(whole, { ...part, findings });
		else whole.watched = [...(whole.watched ?? []), ...findings];
	}
	Object.assign(request.seen, ...accepted);
	whole.checks = [...new Set(whole.checks)];
}

/** Runs the plan's further checks. They are the node's own, and so take the mode of its own policy. */
export async function checkFurther(
	cases: Case[],
	policy: Policy,
	check: (cases: Case[]) => Promise<void>,
): Promise<void> {
	if (policy.layers[0].mode === policy.mode) return await check(cases);
	const before = cases.map(({ evaluation }) => new Set(evaluation.findings));
	await check(cases);
	for (const [index, { evaluation }] of cases.entries()) {
		const added = evaluation.findings.filter((finding) => !before[index].has(finding));
		evaluation.watched = [...(evaluation.watched ?? []), ...added];
		evaluation.findings = [...before[index]];
	}
}

/** Only the node's own policy knows whether it expects calls or replies. */
const OF_THE_NODE = ['proposal.missing', 'proposal.leaked'];

function asShared(finding: Finding): Finding[] {
	return OF_THE_NODE.includes(finding.code) ? [] : [{ ...finding, shared: true }];
}

/** All layers must check the one call that is released, whichever schema decodes a part of it. */
export function decodeByAll(call: Call, layers: readonly Policy[]): Call {
	const decoded = layers.reduce(decodeCall, call);
	const isSame = decoded === call || JSON.stringify(decoded) === JSON.stringify(call);
	return isSame ? call : decodeByAll(decoded, layers);
}

function decodedRequest(request: DecisionRequest, layers: readonly Policy[]): DecisionRequest {
	const { reading } = request;
	if (reading?.kind !== 'call') return request;
	const { proposal } = reading;
	const call = decodeByAll(proposal.call, layers);
	if (call === proposal.call) return request;
	return { ...request, reading: { ...reading, proposal: { ...proposal, call } } };
}

/** The policy's own, unless a shared policy gives a shorter one. */
export function receiptMaxAgeOf({ document, deciding }: Policy): number {
	const given = deciding.filter(({ source }) => Object.hasOwn(source, 'receiptMaxAgeSeconds'));
	return Math.min(
		document.receiptMaxAgeSeconds,
		...given.map((layer) => layer.document.receiptMaxAgeSeconds),
	);
}
