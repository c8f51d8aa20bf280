import { decide, type Decision } from '../core/decision';
import { readTranscript } from '../core/evidence/transcript';
import { enforceToolCall } from './gates/enforce-tool-call';
import { evidenceGate } from './gates/evidence-gate';
import { assess, type GateContext } from './gates/gate';
import { requireCounterPosition } from './gates/require-counter-position';
import { UNKNOWN_HOST, type Host } from '../core/guards/kind';
import type { JsonObject } from '../base/json/value';
import type { Policy } from '../core/policy/policy';
import { readProposals, type ReadOptions } from '../core/proposal';

export const GATES = {
	'tool-call': enforceToolCall,
	'counter-position': requireCounterPosition,
	evidence: evidenceGate,
};

export interface CheckOptions extends ReadOptions {
	host?: Host;
	now?: number;
	/** Share one between items that belong to one execution. */
	seen?: Record<string, string>;
}

/**
 * Decides an item as the gate's node would with no store: one decision per call.
 * So there are no receipts to satisfy a risk tier, and limits are not counted.
 */
export function checkItem(
	gate: keyof typeof GATES,
	item: JsonObject,
	policy: Policy,
	options: CheckOptions = {},
): Decision[] {
	const readings = readProposals(item, options);
	let evidence: ReturnType<GateContext['evidence']> | undefined;
	const context: GateContext = {
		policy,
		readings,
		host: options.host ?? UNKNOWN_HOST,
		now: options.now ?? 0,
		seen: options.seen ?? {},
		routeReplies: false,
		receipts: [],
		spent: false,
		evidence: () => (evidence ??= { transcript: readTranscript(item) }),
	};
	return readings.map((reading) => {
		const assessment = assess(GATES[gate], reading, context);
		return decide(assessment, assessment.call, policy.mode);
	});
}
