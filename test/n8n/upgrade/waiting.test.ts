import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { installPackage, packPackage } from '../../../scripts/setup/package';
import { packRelease } from '../../../scripts/setup/release';
import { generateKey } from '../../../src/core/trail/keys';
import { agentGates } from '../../cli/run-cli';
import * as support from '../../support';
import { formAt, gate, gateWith, hiddenFields, sendForm } from '../../support';
import { publishConsole } from '../../support/console';
import { codesOf, startWorld } from '../approval/reviews';
import { lookup, OBJECTION, refund, refundPolicy } from '../gates/refunds';
import { fromAi, httpTool, lookUp, refund as refundCall, turn } from '../protect-tools/loop';

const ORDER = { order_id: 'A1001', total: 800 };
const limits = [{ calls: 1, perSeconds: 86_400 }];
const proposal = (amount) =>
	refund(amount, { counter_position: OBJECTION, messages: lookup(ORDER) });

let n8n, postgres, world, shop, model, limited;
const waiting = {};

/** The workflows, each of which holds a refund of 500 for review. */
async function publishWorkflows() {
	const { agent, chatModel, workflow } = support;
	const publish = (nodes, wires, ...store) => {
		const Checkpoint = gate('approvalCheckpoint', ...store);
		const after = { Message: world.message, Checkpoint, Effect: world.effect };
		return n8n.publish(
			workflow({ ...nodes, ...after }, [...wires, 'Message > Checkpoint > Effect']),
		);
	};
	const gates = (...store) => {
		const one = (type) => gateWith(type, refundPolicy({ risk: 'medium' }), ...store);
		const nodes = {
			Objection: one('requireCounterPosition'),
			Evidence: one('evidenceGate'),
			Enforce: one('enforceToolCall'),
		};
		return publish(nodes, ['Items > Objection > Evidence > Enforce:1 > Message'], ...store);
	};
	const credentials = {
		...(await n8n.createCredential('postgres', postgres.credential)),
		...(await n8n.createCredential('agentGatesSigningKeyApi', { privateKey: generateKey() })),
	};
	const order_id = fromAi('order_id');
	const loop = {
		Agent: agent(),
		Model: await chatModel(n8n, model),
		Protect: gateWith('protectTools', refundPolicy()),
		get_order: httpTool(`${shop.url}/orders`, { order_id }),
		refund: httpTool(`${shop.url}/refunds`, { order_id, amount: fromAi('amount', 'number') }),
		Trail: gate('auditTrail', { operation: 'getDecisions' }),
	};
	return {
		gates: await gates(),
		'gates on PostgreSQL': await gates({ store: 'postgres' }, { credentials }),
		'Protect Tools': await publish(loop, [
			'Items > Agent > Trail > Message',
			'Model > Agent (ai_languageModel)',
			'get_order > Protect > Agent (ai_tool)',
			'refund > Protect (ai_tool)',
		]),
	};
}

beforeAll(async () => {
	const release = await packRelease();
	[n8n, postgres, world, shop, model] = await Promise.all([
		support.startN8n({ install: (userFolder) => installPackage(release, userFolder) }),
		support.startPostgres(),
		startWorld(),
		support.startListener(() => ORDER),
		support.startModel(),
	]);
	for (const [holder, flow] of Object.entries(await publishWorkflows())) {
		for (const decision of ['approve', 'edit']) {
			model.play([turn(lookUp()), turn(refundCall(500)), 'A colleague will decide.']);
			const { id, status } = await flow.run([{ ...proposal(500), prompt: 'Please help.' }]);
			expect(status).toBe('waiting');
			const link = world.links().at(-1);
			waiting[`${holder} ${decision}`] = { id, link, form: await formAt(link, [decision]) };
		}
	}
	const Gate = gateWith('enforceToolCall', refundPolicy({ limits }));
	limited = await n8n.publish(support.workflow({ Gate }, ['Items > Gate']));
	expect((await limited.run([refund(50)])).json('Gate')).toHaveLength(1);

	await n8n.kill();
	rmSync(join(n8n.userFolder, '.n8n/nodes'), { recursive: true });
	await installPackage(await packPackage(), n8n.userFolder);
	await n8n.restart();
});
beforeEach(() => void (world.requests.length = 0));
afterAll(() => Promise.all([n8n, postgres, world, shop, model].map((one) => one?.stop())));

async function effectsOf(id) {
	expect((await n8n.execution(id, ['success', 'error'])).error).toBeUndefined();
	return world.effects();
}

test('the console offers a call from before the upgrade once its link has been opened', async () => {
	const { url, headers } = await publishConsole(n8n, { takesLinks: false });
	const page = async () => (await support.visit(`${url}waiting`, { headers })).html;
	expect(await page()).toContain('open that link');
	expect(await page()).not.toContain('value="approve"');

	await support.visit(waiting['gates edit'].link);

	expect(await page()).toContain('value="approve"');
});

describe.each(['gates', 'gates on PostgreSQL', 'Protect Tools'])(
	'a call held by %s under the release',
	(holder) => {
		test('is approved after the upgrade, on a page that was opened before it', async () => {
			const { id, link, form } = waiting[`${holder} approve`];

			expect((await sendForm(link, form)).status).toBe(200);

			expect(await effectsOf(id)).toEqual([{ order_id: 'A1001', amount: 500 }]);
		});

		test('is edited after the upgrade, and checked against the evidence of then', async () => {
			const { id, link } = waiting[`${holder} edit`];
			const form = await formAt(link, ['edit']);
			const edit = (amount, more = {}) =>
				sendForm(link, {
					...form,
					...more,
					'args.0': JSON.stringify({ order_id: 'A1001', amount }),
				});

			expect((await edit(ORDER.total + 1)).html).toContain('evidence.');
			await edit(200, hiddenFields((await edit(200)).html));

			expect(await effectsOf(id)).toEqual([{ order_id: 'A1001', amount: 200 }]);
		});
	},
);

test('a limit that was used up under the release still is', async () => {
	const execution = await limited.run([refund(60)]);

	expect(execution.json('Gate', 2).map(codesOf)).toEqual([['limit.calls']]);
});

test('the records from before and after the upgrade are one trail', async () => {
	const { stdout } = await agentGates(['verify', '--store', n8n.userFolder]);

	expect(stdout).toMatch(/^OK: \d+ records verified, 1 to/);
});
