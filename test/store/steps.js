// Single steps of the engine on a store, for tests in this process and in others.
const { UNKNOWN_HOST } = require('../../src/core/guards/kind');
const { openReviews } = require('../../src/engine/approval/close');
const { reviewOf } = require('../../src/engine/approval/review');
const { Engine } = require('../../src/engine/engine');
const { loadPolicy } = require('../../src/engine/load-policy');
const { NO_SOURCE, STAGES } = require('../../src/engine/request');

const ANN = { approver: { name: 'Ann', authenticated: false } };

const chargeIn = (store, calls, now) => store.transaction((books) => books.charge(calls, now));

const setStatus = (store, callId, status) =>
	store.transaction(async (books) => {
		const held = await books.held([callId]);
		await books.revise(held.map((approval) => ({ ...approval, status })));
	});

/** Has the engine hold a call for review, and answers what was stored. */
async function holdCall(store, callId) {
	const policy = await loadPolicy({ version: 1, unlistedTools: 'review' });
	const scope = { workflowId: 'w1', executionId: '1' };
	const reading = { kind: 'call', proposal: { call: { name: 'refund', args: {} } } };
	const request = { callId, reading, source: NO_SOURCE, host: UNKNOWN_HOST, now: Date.now() };
	const plan = { stages: STAGES['tool-call'], onReview: () => 'offer' };
	await new Engine({ policy, ledger: store, origin: {}, scope }).decide([request], plan);
	return (await store.approvals(scope))[0];
}

/** Lets anyone decide a held call. */
function openReview(store, approval) {
	const terms = { deadline: Date.now() + 60_000, deciders: {}, sharesLink: false };
	return openReviews(store, [reviewOf(approval)], { origin: {} }, () => terms);
}

/** Approves a held call, and answers why that does not count, or `approved`. */
async function approve(store, callId) {
	const [approval] = await store.held([callId], { attachments: true });
	const engine = new Engine({ ledger: store, origin: {}, scope: approval });
	return (await engine.settle([{ ...reviewOf(approval), choice: 'approve' }], ANN)) ?? 'approved';
}

module.exports = { approve, chargeIn, holdCall, openReview, setStatus };
