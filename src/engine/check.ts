import type { Finding } from '../base/finding';
import type { JsonObject } from '../base/json/value';
import type { Decision } from '../core/decision';
import { readTranscript } from '../core/evidence/transcript';
import { UNKNOWN_HOST, type Host } from '../core/guards/kind';
import type { Policy } from '../core/policy/policy';
import { readProposals, type ReadOptions } from '../core/proposal';
import type { Reading } from '../core/proposal/types';
import { Engine } from './engine';
import { MemoryLedger } from './memory-ledger';
import { STAGES, type DecisionRequest, type Evidence, type Stage } from './request';

export interface CheckOptions extends ReadOptions {
	host?: Host;
	now?: number;
	trusted?: JsonObject;
	/** Share one between items that belong to one execution. */
	seen?: Record<string, string>;
	/** Why the item itself could not be read. */
	unreadable?: Finding;
}

/** Decides requests on a ledger that keeps nothing, so limits count these requests alone. */
export async function decideOnce(
	policy: Policy,
	requests: readonly DecisionRequest[],
	stages: readonly Stage[],
): Promise<Decision[]> {
	const scope = { workflowId: '', executionId: '' };
	const engine = new Engine({ policy, ledger: new MemoryLedger(), origin: {}, scope });
	return (await engine.decide(requests, { stages })).map(({ decision }) => decision);
}

/** Decides an item as a gate's node would with no store: one decision per call. */
export function checkItem(
	gate: keyof typeof STAGES,
	item: JsonObject,
	policy: Policy,
	options: CheckOptions = {},
): Promise<Decision[]> {
	const { host = UNKNOWN_HOST, now = 0, seen = {}, unreadable: finding } = options;
	const readings: Reading[] = finding
		? [{ kind: 'unreadable', finding }]
		: readProposals(item, options);
	let evidence: Evidence | undefined;
	const source = {
		readings,
		evidence: () => (evidence ??= { transcript: readTranscript(item), trusted: options.trusted }),
	};
	const requests = readings.map((reading) => ({ callId: '', reading, source, host, now, seen }));
	return decideOnce(policy, requests, STAGES[gate]);
}
