import { join } from 'node:path';
import { reviewOf } from '../../../src/engine/approval/review';
import { Engine } from '../../../src/engine/engine';
import { openStore } from '../../../src/store/open';
import {
	gate,
	gateWith,
	noOp,
	post,
	sharedN8n,
	startListener,
	waitFor,
	workflow,
} from '../../support';

const number = { kind: 'number', argument: 'amount' };

/** Up to 100 is allowed, up to 2,000 needs review, and more is blocked. */
export const REFUND = {
	name: 'refund',
	schema: { type: 'object', required: ['order_id', 'amount'] },
	guards: [
		{ ...number, max: 2000 },
		{ ...number, max: 100, onFail: 'review' },
	],
};

export const refund = (amount, order_id = 'A1') => ({ name: 'refund', args: { order_id, amount } });

export const withPolicy = (type, tools, parameters = {}, settings = {}) =>
	gateWith(type, { version: 1, tools }, parameters, settings);

export const enforce = (tool = {}) => withPolicy('enforceToolCall', [{ ...REFUND, ...tool }]);

export const version2 = (spec) => ({ ...spec, typeVersion: 2 });

export const USUAL_WIRES = [
	'Items > Gate > Effect',
	'Gate:1 > Message > Checkpoint > Effect',
	'Checkpoint:1 > Escalate',
];

/** A server that stands for the chat, which repeats what it is sent, and for the side effect. */
export async function startWorld() {
	const listener = await startListener(({ path, body }, response) => {
		if (body?.order_id === 'DECLINED') response.statusCode = 402;
		return path === '/chat' ? { message: body } : { ok: true };
	});
	const sentTo = (path) =>
		listener.requests.filter((one) => one.path === path).map((one) => one.body);
	const message = post(`${listener.url}/chat`, '={{ { url: $json.gate.review.url } }}');
	return {
		...listener,
		message,
		effect: post(`${listener.url}/effect`, '={{ $json.gate.call.args }}'),
		links: () => sentTo('/chat').map(({ url }) => url),
		effects: () => sentTo('/effect'),
	};
}

/** Gives each test of a file a world of its own, and workflows that act on it. */
export function useReviews(n8nOf = sharedN8n) {
	let world;
	beforeEach(async () => (world = await startWorld()));
	afterEach(() => world.stop());

	return {
		get world() {
			return world;
		},
		/** Publishes the usual workflow, with the given nodes added or replaced. */
		async publish(nodes = {}, wires = USUAL_WIRES) {
			const n8n = await n8nOf();
			const all = {
				Gate: enforce(),
				Effect: world.effect,
				Escalate: noOp(),
				Message: world.message,
				Checkpoint: gate('approvalCheckpoint'),
				...nodes,
			};
			const named = (name) => wires.some((wire) => new RegExp(`\\b${name}\\b`).test(wire));
			const used = Object.fromEntries(Object.entries(all).filter(([name]) => named(name)));
			const flow = await n8n.publish(workflow(used, wires));
			return {
				flow,
				/** Runs it until it waits. */
				async start(items) {
					const waiting = await flow.run(items);
					const ended = () => n8n.execution(waiting.id, ['success', 'error']);
					return { waiting, ended, link: world.links().at(-1) };
				},
			};
		},
		async start(items, nodes?, wires?) {
			return await (await this.publish(nodes, wires)).start(items);
		},
	};
}

export const codesOf = ({ gate }) => gate.reasons.map(({ code }) => code);

/** The headers of someone who gives a user and a password. */
export const basic = (text) => ({ authorization: `Basic ${Buffer.from(text).toString('base64')}` });

/** The embedded store of an n8n, as another process opens it. */
export const storeOf = (n8n) => openStore({ folder: join(n8n.userFolder, '.n8n', 'agent-gates') });

/** The records of an execution, once one of them fits. */
export function recordsOnce(store, executionId, fits) {
	return waitFor('a record', async () => {
		const records = await store.search({ executionId }, 1000);
		return records.some(fits) && records;
	});
}

/** Approves a call in the store alone, as something outside its execution would. */
export async function approveOutside(
	store,
	callId,
	person = { approver: { name: 'Ann', authenticated: false } },
) {
	const [approval] = await store.held([callId], { attachments: true });
	const engine = new Engine({ ledger: store, origin: {}, scope: approval });
	return await engine.settle([{ ...reviewOf(approval), choice: 'approve' }], person);
}
