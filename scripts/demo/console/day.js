// A made-up day for the console to show. The calls are scripted, and the built engine decides them.
const { hash } = require('node:crypto');
const path = require('node:path');
const { ROOT } = require('../../setup/command');
const { AGENTS } = require('./agents');

const HOUR = 3_600_000;
const REVIEWER = { approver: { name: 'Scripted reviewer', authenticated: false } };

/** @param {string} name a module below src/ */
const built = (name) => require(path.join(ROOT, 'dist/src', name));

/**
 * From 0 to 1, and the same on every run.
 * @param {...unknown} seed
 */
const rollOf = (...seed) => parseInt(hash('sha256', String(seed)).slice(0, 8), 16) / 2 ** 32;

/**
 * Writes the last 24 hours into an embedded store. It sets this process's clock back meanwhile.
 * @param {string} folder
 * @param {{ waitingHours?: number }} [options] leaves the reviews of so many last hours undecided
 * @returns {Promise<number>} how many calls were decided
 */
async function playDay(folder, { waitingHours = 0 } = {}) {
	const store = await built('store/open').openStore({ folder });
	const { now } = Date;
	const end = now();
	const calls = AGENTS.flatMap((agent) =>
		Array.from({ length: 24 }, (_, hour) => {
			const count = Math.round(agent.share * (0.15 + Math.sin((Math.PI * (hour + 1)) / 29) ** 3));
			return Array.from({ length: count }, (_, n) => ({
				agent,
				time: Math.floor(end - (24 - hour - 0.95 * rollOf(agent.name, hour, n)) * HOUR),
			}));
		}).flat(),
	).sort((a, b) => a.time - b.time);
	try {
		for (const [number, { agent, time }] of calls.entries()) {
			Date.now = () => time;
			await playCall(store, agent, number, time < end - waitingHours * HOUR);
		}
	} finally {
		Date.now = now;
		await store.close();
	}
	return calls.length;
}

/**
 * @param {import('../../../src/store/store').Store} store
 * @param {import('./agents').SampleAgent} agent
 * @param {number} number
 * @param {boolean} isReviewed
 */
async function playCall(store, agent, number, isReviewed) {
	const { NO_SOURCE: source, STAGES } = built('engine/request');
	const { UNKNOWN_HOST: host } = built('core/guards/kind');
	const [callId, executionId] = [built('base/id').newId(), `sample-${number}`];
	const workflow = { id: `sample-${AGENTS.indexOf(agent)}`, name: `${agent.name} (sample)` };
	const origin = { workflow, executionId, node: 'Enforce Tool Call' };
	const policy = await built('engine/load-policy').loadPolicy({ version: 1, ...agent.policy });
	const scope = { workflowId: workflow.id, executionId };
	const engine = new (built('engine/engine').Engine)({ policy, ledger: store, origin, scope });

	const { reason, ...call } = agent.propose(rollOf(number), `A${2000 + number}`);
	const reading = { kind: 'call', proposal: { call, reason } };
	const [{ decision }] = await engine.decide(
		[{ callId, reading, source, host, now: Date.now(), seen: {} }],
		{ stages: STAGES['tool-call'], onReview: () => 'offer' },
	);
	if (decision.verdict === 'review') {
		const held = async () =>
			(await store.held([callId], { attachments: true })).map(
				built('engine/approval/review').reviewOf,
			);
		const home = { origin: { ...origin, node: 'Approval Checkpoint' } };
		const terms = () => ({ deadline: Date.now() + 24 * HOUR, deciders: {}, sharesLink: false });
		await built('engine/approval/close').openReviews(store, await held(), home, terms);
		if (!isReviewed) return;
		const choice = rollOf('review', number) < 0.85 ? 'approve' : 'reject';
		await engine.settle([{ ...Object((await held())[0]), choice }], REVIEWER);
		await engine.release(await held(), { host });
		if (choice === 'reject') return;
	} else if (decision.verdict !== 'allow') return;
	await engine.recordRun({
		callId,
		run: { tool: call.name, args: call.args, result: { ok: true } },
	});
}

module.exports = { playDay };
