import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { abandon, openReviews } from '../../../src/engine/approval/close';
import { proofOf } from '../../../src/engine/approval/deciders';
import { unreachable } from '../../../src/engine/approval/hold';
import { reviewOf } from '../../../src/engine/approval/review';
import { Engine } from '../../../src/engine/engine';
import { loadPolicy } from '../../../src/engine/load-policy';
import { NO_SOURCE, STAGES } from '../../../src/engine/request';
import { newId } from '../../../src/base/id';
import { storePlaces } from '../../store/support';

const person = (name, proof = proofOf('list')) => ({
	approver: { name, authenticated: true },
	proof,
});
const DECIDERS = { proofs: [proofOf('list')], names: ['ann', 'ben'], people: 2 };
const codesOf = (findings) => findings.map(({ code }) => code);

describe.each(['SQLite', 'PostgreSQL'] as const)('a held call on %s', (kind) => {
	const places = storePlaces(kind);
	let store;
	beforeEach(async () => (store = await (await places.create()).open()));

	const engineOf = (executionId, policy?) =>
		new Engine({
			policy,
			ledger: store,
			origin: { executionId },
			scope: { workflowId: 'w', executionId },
		});
	const read = async (callId) => reviewOf((await store.held([callId], { attachments: true }))[0]);
	const answer = async (callId, who, choice = 'approve') =>
		engineOf('console').settle([{ ...(await read(callId)), choice }], who);
	const release = async (callId) =>
		(await engineOf('1').release([await read(callId)], { host: UNKNOWN_HOST }))[0].ruling;

	async function ask(executionId, tool = {}) {
		const policy = await loadPolicy({
			version: 1,
			tools: [{ name: 'refund', decision: 'review', ...tool }],
		});
		const reading = { kind: 'call', proposal: { call: { name: 'refund', args: { amount: 5 } } } };
		const request = {
			callId: newId(),
			reading,
			source: NO_SOURCE,
			host: UNKNOWN_HOST,
			now: Date.now(),
			seen: {},
			sessionKey: 's',
		};
		const plan = { stages: STAGES['tool-call'], onReview: () => 'offer' };
		return (await engineOf(executionId, policy).decide([request], plan))[0];
	}

	async function held(tool = {}, deadline = Date.now() + 60_000) {
		const { callId } = (await ask('1', tool)).request;
		const terms = { deadline, deciders: DECIDERS, sharesLink: false };
		await openReviews(store, [await read(callId)], { origin: { executionId: '1' } }, () => terms);
		return callId;
	}

	it('is one call, however many executions ask for it at once', async () => {
		const outcomes = await Promise.all(['1', '2', '3', '4', '5'].map((id) => ask(id)));

		const [first, ...others] = outcomes.toSorted((a, b) => Number(!a.offer) - Number(!b.offer));
		expect(others.map(({ repeats }) => repeats)).toEqual(Array(4).fill(first.request.callId));
		expect((await store.unfinished('', 10)).size).toBe(1);
	});

	it('is still that one call between its approval and its release, and a noted repeat after', async () => {
		const callId = await held();
		await answer(callId, person('ann'));
		expect((await ask('2')).repeats).toBe(callId);
		await release(callId);
		expect(codesOf((await ask('3')).decision.reasons)).toEqual(['approval.repeat', 'tool.review']);
	});

	it('is decided only under the terms that it carries', async () => {
		const unopened = (await ask('0', { name: '*' })).request.callId;
		expect(await answer(unopened, person('ann'))).toBe('not-open');
		await abandon(store, [await read(unopened)], unreachable('Gone.'));

		const callId = await held({ allowedDecisions: ['reject'] });
		const typed = { ...person('ann'), approver: { name: 'ann', authenticated: false } };
		for (const stranger of [person('cy'), person('ann', proofOf('other')), typed]) {
			expect(await answer(callId, stranger, 'reject')).toBe('not-permitted');
		}
		expect(await answer(callId, person('ann'))).toBe('unsound');
		expect(await answer(callId, person('Ann'), 'reject')).toBeUndefined();
		expect(await answer(callId, person('ben'), 'reject')).toBe('decided');
		expect(await store.search({ callId, kind: 'approval' }, 9)).toMatchObject([
			{ executionId: '1' },
		]);
	});

	it('is not decided after its deadline', async () => {
		expect(await answer(await held({}, Date.now()), person('ann'))).toBe('expired');
	});

	it('counts one person once, however often they approve at the same moment', async () => {
		const callId = await held({ approvers: 2 });
		const objections = await Promise.all(
			['ann', 'ANN', ' ann'].map((name) => answer(callId, person(name))),
		);

		expect(objections.sort()).toEqual(['approved-before', 'approved-before', undefined]);
		expect((await read(callId)).status).toBe('pending');
	});

	it('is released once, and gets an unknown outcome if its execution then dies', async () => {
		const callId = await held();
		await answer(callId, person('ann'));

		const rulings = await Promise.all([release(callId), release(callId)]);
		await abandon(store, [await read(callId)], unreachable('Gone.'));

		expect(rulings.map(({ findings }) => codesOf(findings)).sort()).toEqual([
			[],
			['approval.interrupted'],
		]);
		expect(await store.search({ kind: 'outcome' }, 9)).toMatchObject([
			{ outcome: { status: 'unknown' } },
		]);
		expect((await store.unfinished('', 10)).size).toBe(0);
	});
});
