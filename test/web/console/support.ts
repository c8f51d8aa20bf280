import { newId } from '../../../src/base/id';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { openReviews } from '../../../src/engine/approval/close';
import { ANYONE } from '../../../src/engine/approval/deciders';
import { reviewOf } from '../../../src/engine/approval/review';
import { Engine } from '../../../src/engine/engine';
import { loadPolicy } from '../../../src/engine/load-policy';
import { NO_SOURCE, STAGES } from '../../../src/engine/request';
import { agentGates, capture, scratchFolder } from '../../cli/run-cli';
import { storePlaces } from '../../store/support';
import { waitFor } from '../../support/wait';

export const LOGIN = { user: 'ann', password: 'correct horse' };
export const basic = ({ user, password }) => ({
	authorization: `Basic ${btoa(`${user}:${password}`)}`,
});

const RULES = [
	{ name: 'Large refunds', require: 'args.amount <= 100', onFail: 'review' },
	{ name: 'Ceiling', require: 'args.amount <= 2000' },
];

/** Gives each test a new store, and `agent-gates console` on it. */
export function useConsole(kind) {
	const site = { url: '', store: undefined, propose, statusOf };
	const interrupt = { controller: undefined, ended: undefined };
	afterEach(async () => {
		interrupt.controller.abort();
		expect((await interrupt.ended).status).toBe(0);
	});
	const [places, scratch] = [storePlaces(kind), scratchFolder()];
	beforeEach(async () => {
		const place = await places.create();
		site.store = await place.open();
		const key = scratch.write('key', place.privateKey());
		const options = ['--port', '0', '--user', LOGIN.user, '--n8n-url', 'http://127.0.0.1:5678'];
		const stdout = capture();
		interrupt.controller = new AbortController();
		interrupt.ended = agentGates(
			['console', '--store', place.where, '--signing-key', key, ...options],
			{
				stdout,
				signal: interrupt.controller.signal,
				env: { AGENT_GATES_CONSOLE_PASSWORD: LOGIN.password },
			},
		);
		[site.url] = await waitFor('the console', () => /http\S+/.exec(stdout.text));
	});

	async function reviewFor(callId) {
		return reviewOf((await site.store.held([callId], { attachments: true }))[0]);
	}

	async function statusOf(callId) {
		return (await reviewFor(callId)).status;
	}

	/** Has a gate decide a refund. One that is held gets a checkpoint with these terms. */
	async function propose(args, { terms = {}, mode = 'enforce', reason = 'It broke.' } = {}) {
		const policy = await loadPolicy({
			version: 1,
			mode,
			tools: [{ name: 'refund', rules: RULES }],
		});
		const origin = { workflow: { id: 'w1', name: 'Refunds' }, executionId: '7' };
		const scope = { workflowId: 'w1', executionId: '7' };
		const reading = { kind: 'call', proposal: { call: { name: 'refund', args }, reason } };
		const callId = newId();
		const [{ decision, offer }] = await new Engine({
			policy,
			ledger: site.store,
			origin,
			scope,
		}).decide(
			[{ callId, reading, source: NO_SOURCE, host: UNKNOWN_HOST, now: Date.now(), seen: {} }],
			{ stages: STAGES['tool-call'], onReview: () => 'offer' },
		);
		const all = { deadline: Date.now() + 3_600_000, deciders: ANYONE, ...terms };
		if (offer) await openReviews(site.store, [await reviewFor(callId)], { origin }, () => all);
		return { callId, codes: decision.reasons.map(({ code }) => code) };
	}

	return site;
}
