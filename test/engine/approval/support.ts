import fs from 'node:fs';
import path from 'node:path';
import { fieldNames, readAnswer } from '../../../src/engine/approval/form';
import { readOffer } from '../../../src/engine/approval/offer';
import { rulingOf } from '../../../src/engine/approval/ruling';
import { Engine } from '../../../src/engine/engine';
import { MemoryLedger } from '../../../src/engine/memory-ledger';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';

/** A refund of 500 as the first release stored it. Never rewrite this file: add a later one. */
export const STORED = JSON.parse(
	fs.readFileSync(path.join(__dirname, '../../fixtures/offer-v1/payload.json'), 'utf8'),
);

export const ARGS = STORED.decision.call.args;

export const pending = (changed = {}) => ({
	callId: 'call-1',
	offeredAt: 1_000_000,
	status: 'pending' as const,
	progress: {},
	offer: readOffer({ payload: { ...STORED, ...changed } }),
});

/** Reads a form whose fields for the first call are given by their short names. */
export function answer(fields, changed?) {
	const names = fieldNames(0);
	const form = Object.fromEntries(
		Object.entries(fields).map(([key, value]) => [names[key], value]),
	);
	return readAnswer(form, 0, pending(changed), { host: UNKNOWN_HOST, ledger: new MemoryLedger() });
}

export const edit = (args, changed?) =>
	answer({ decision: 'edit', args: JSON.stringify({ ...ARGS, ...args }) }, changed);

/** The ruling that an answer leads to, through a store that holds just its call. */
export async function ruleOn(given, approver) {
	const terms = { deadline: Infinity, deciders: {} };
	let held = { callId: given.callId, status: 'pending', progress: { version: 1, terms } };
	const books = {
		held: async () => [held],
		revise: async ([revised]) => (held = revised),
		commit: async () => undefined,
		pauses: async () => [],
	};
	const ledger = { runs: async () => [], transaction: (work) => work(books) };
	const engine = new Engine({ ledger, origin: {}, scope: { workflowId: '', executionId: '' } });
	expect(await engine.settle([given], { approver })).toBeUndefined();
	return rulingOf({ ...given, ...held });
}
