import { gate, gateWith, noOp, post, sharedN8n, startListener, workflow } from '../../support';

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

export const USUAL_WIRES = [
	'Items > Gate > Effect',
	'Gate:1 > Message > Checkpoint > Effect',
	'Checkpoint:1 > Escalate',
];

/** A server that stands for the chat, which repeats what it is sent, and for the side effect. */
export async function startWorld() {
	const listener = await startListener(({ path, body }) =>
		path === '/chat' ? { message: body } : { ok: true },
	);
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
