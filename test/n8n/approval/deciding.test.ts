import {
	formAt,
	gate,
	hiddenFields,
	linkIn,
	node,
	post,
	review,
	sendForm,
	sharedN8n,
	startListener,
	startSlack,
	startSmtp,
	visit,
	waitFor,
} from '../../support';
import { codesOf, enforce, REFUND, refund, useReviews, withPolicy } from './reviews';

const reviews = useReviews();

test('in a mixed batch, each call gets its own end, and the link reaches no other output', async () => {
	const items = [refund(50), refund(5000), refund(500, 'B2'), refund(600, 'C3')];
	const { waiting, ended, link } = await reviews.start(items.map((call) => ({ ...call, own: 1 })));
	expect(waiting.status).toBe('waiting');
	expect(reviews.world.effects()).toEqual([refund(50).args]);

	const page = await review(link, ['reject', 'approve'], { 'comment.0': 'Offer a voucher.' });
	const execution = await ended();

	expect(page.status).toBe(200);
	expect(reviews.world.effects()).toEqual([refund(50).args, refund(600, 'C3').args]);
	const [approved] = execution.json('Checkpoint');
	expect(approved).toMatchObject({
		own: 1,
		gate: {
			verdict: 'allow',
			summary: 'Approved: refund, by Ann',
			call: refund(600, 'C3'),
			idempotencyKey: waiting.json('Gate', 1)[1].gate.callId,
			approval: { status: 'approved', approver: { name: 'Ann', authenticated: false } },
			receipts: [{ gate: 'enforceToolCall' }, { gate: 'approvalCheckpoint', verdict: 'allow' }],
		},
	});
	const [rejected] = execution.json('Checkpoint', 1);
	expect(rejected.gate).toMatchObject({ proposed: refund(500, 'B2'), retry: true });
	expect(rejected.gate.call).toBeUndefined();
	expect(rejected.gate.feedback).toContain('Offer a voucher.');
	expect(execution.json('Checkpoint', 2)).toMatchObject([
		{ kind: 'approval', verdict: 'block', comment: 'Offer a voucher.' },
		{ kind: 'approval', verdict: 'allow', approver: { name: 'Ann', authenticated: false } },
	]);
	expect(execution.runs('Checkpoint')).toHaveLength(1);

	const { review: offered, ...restOfReview } = execution.json('Gate', 1)[1].gate;
	const elsewhere = JSON.stringify([
		restOfReview,
		[0, 2, 3].map((output) => execution.json('Gate', output)),
		[0, 1, 2].map((output) => execution.json('Checkpoint', output)),
	]);
	expect(offered.url).toBe(link);
	for (const sent of reviews.world.links()) {
		expect(elsewhere).not.toContain(new URL(sent).searchParams.get('secret'));
	}
});

test('the link travels through the stock Slack and Send Email nodes', async () => {
	const n8n = await sharedN8n();
	const [slack, smtp] = await Promise.all([startSlack(), startSmtp()]);
	try {
		const text = '={{ $json.gate.summary }} {{ $json.gate.review.url }}';
		const channelId = { __rl: true, mode: 'name', value: '#refunds' };
		const mail = {
			fromEmail: 'a@example.com',
			toEmail: 'b@example.com',
			emailFormat: 'text',
			text,
		};
		const nodes = {
			Mail: node('emailSend', 2.1, mail, {
				credentials: await n8n.createCredential('smtp', smtp.credential),
				position: [900, 0],
			}),
			Message: node(
				'slack',
				2.3,
				{ select: 'channel', channelId, text, otherOptions: { includeLinkToWorkflow: false } },
				{ credentials: await n8n.createCredential('slackApi', slack.credential) },
			),
		};
		const wires = ['Items > Gate:1 > Message > Checkpoint > Effect', 'Gate:1 > Mail'];
		const { ended } = await reviews.start([refund(500)], nodes, wires);

		const link = linkIn(slack.messages[0]);
		expect(smtp.messages[0].text).toContain(link);
		await review(link, ['approve']);

		expect(JSON.stringify((await ended()).json('Checkpoint'))).not.toContain('secret=');
		expect(reviews.world.effects()).toEqual([refund(500).args]);
	} finally {
		await Promise.all([slack.stop(), smtp.stop()]);
	}
});

test('opening a link decides nothing, whatever its query says', async () => {
	const { link } = await reviews.start([refund(500)]);
	const form = await formAt(link, ['approve']);

	const page = await visit(`${link}&${new URLSearchParams(form)}`);
	await visit(link, { method: 'HEAD' });

	expect(page.html).toContain('<form');
	expect(Object.fromEntries(page.headers)).toMatchObject({
		'content-security-policy': expect.stringContaining("default-src 'none'"),
		'referrer-policy': 'no-referrer',
		'cache-control': 'no-store',
	});
	expect(page.headers.has('access-control-allow-origin')).toBe(false);
	expect((await sendForm(link, form)).html).toContain('Decision recorded');
});

test("a link without its secret, another review's form and a half-filled form change nothing", async () => {
	const { start } = await reviews.publish();
	const other = await start([refund(500)]);
	const { link, ended } = await start([refund(500), refund(600)]);
	const form = await formAt(link, ['reject', 'reject']);
	const borrowed = new URL(link);
	for (const key of ['call', 'secret']) {
		borrowed.searchParams.set(key, new URL(other.link).searchParams.get(key));
	}
	const approving = { ...form, 'decision.0': 'approve', 'decision.1': 'approve' };

	const statuses = [
		await visit(link.replace(/&secret=.*/, '')),
		await sendForm(borrowed, approving),
		await sendForm(link, { ...approving, token: (await formAt(other.link, [])).token }),
		await sendForm(link, { ...approving, 'decision.1': '' }),
		await sendForm(link, { ...approving, name: ' ' }),
		await visit(link, { method: 'POST', body: 'approve' }),
	].map(({ status }) => status);

	expect(statuses).toEqual([404, 404, 403, 422, 422, 403]);
	await sendForm(link, form);
	expect((await ended()).json('Checkpoint', 1)).toHaveLength(2);
	expect(reviews.world.effects()).toEqual([]);
});

test('twenty decisions at the same moment run the side effect once, and count once', async () => {
	const Trail = gate('auditTrail', { operation: 'getDecisions' });
	const { start } = await reviews.publish(
		{ Gate: enforce({ limits: [{ calls: 2, perSeconds: 3600 }] }), Trail },
		['Items > Gate:1 > Message > Checkpoint > Effect > Trail'],
	);
	const { link, ended } = await start([refund(500)]);
	const form = await formAt(link, ['approve']);

	const pages = await Promise.all(
		Array.from({ length: 20 }, (_, index) => sendForm(link, { ...form, name: `Person ${index}` })),
	);
	const execution = await ended();

	const statuses = pages.map(({ status }) => status);
	// A request that meets the execution as it resumes gets a 500 from n8n, before it reaches us.
	expect(statuses.filter((status) => status < 400)).toEqual([200]);
	expect(reviews.world.effects()).toHaveLength(1);
	expect(execution.json('Trail', 2)).toMatchObject([
		{ kind: 'decision' },
		{ kind: 'approval', approver: { name: `Person ${statuses.indexOf(200)}` } },
		{ kind: 'outcome' },
	]);
	const second = await start([refund(500)]);
	await review(second.link, ['approve']);
	expect((await second.ended()).json('Checkpoint')).toHaveLength(1);
});

test('limits are counted at release, so an approved call can still be stopped', async () => {
	const Gate = enforce({ limits: [{ sum: 'amount', max: 1000 }] });
	const { link, ended } = await reviews.start([refund(900), refund(700), refund(600)], { Gate });

	const page = await review(link, ['reject', 'approve', 'approve']);
	const execution = await ended();

	expect(page.html).toContain('Approved, but stopped');
	expect(reviews.world.effects()).toEqual([refund(700).args]);
	expect(execution.json('Checkpoint', 1).map(codesOf)).toEqual([
		['approval.rejected'],
		['limit.sum'],
	]);
	expect(execution.json('Checkpoint', 2).slice(2)).toMatchObject([
		{ kind: 'approval', verdict: 'allow' },
		{ kind: 'decision', verdict: 'block' },
	]);
});

test('only the allowed decisions are offered, and only they count', async () => {
	const Gate = enforce({ allowedDecisions: ['approve', 'reject'] });
	const { link } = await reviews.start([refund(500)], { Gate });

	const page = await review(link, ['edit'], { 'args.0': JSON.stringify(refund(200).args) });

	expect(page.status).toBe(422);
	expect(page.html).not.toContain('value="edit"');
});

test('an edit is checked by the guards and the evidence rules, shown, and then released', async () => {
	const evidence = { grounded: ['order_id'] };
	const Evidence = withPolicy('evidenceGate', [{ ...REFUND, evidence }], {
		evidenceSource: 'field',
		evidenceField: 'steps',
	});
	const steps = [
		{ action: { tool: 'get_order', toolInput: {} }, observation: '{"id":"ORD-1001"}' },
	];
	const { link, ended } = await reviews.start(
		[{ output: refund(500, 'ORD-1001'), steps }],
		{ Evidence },
		['Items > Evidence > Gate:1 > Message > Checkpoint > Effect'],
	);
	const form = await formAt(link, ['edit']);
	const edit = ({ args }, more = {}) =>
		sendForm(link, { ...form, ...more, 'args.0': JSON.stringify(args) });

	expect((await edit(refund(3000, 'ORD-1001'))).html).toContain('number.');
	expect((await edit(refund(200, 'ORD-2002'))).html).toContain('evidence.ungrounded');
	const preview = await edit(refund(200, 'ORD-1001'));
	expect(preview.html).toMatch(/<del>.*500.*<\/del>\s*<ins>.*200.*<\/ins>/);
	await edit(refund(200, 'ORD-1001'), { ...hiddenFields(preview.html), 'name.0': 'delete_order' });
	const execution = await ended();

	const changes = [{ path: 'amount', from: 500, to: 200 }];
	expect(execution.json('Checkpoint')).toMatchObject([
		{ gate: { call: refund(200, 'ORD-1001'), approval: { changes } } },
	]);
	expect(execution.json('Checkpoint', 2)).toMatchObject([{ changes }]);
	expect(reviews.world.effects()).toEqual([refund(200, 'ORD-1001').args]);
});

test('a click before the wait begins is told so, and the link works afterwards', async () => {
	const early = [];
	const eager = await startListener(async ({ body }) => {
		early.push(
			body.url,
			await visit(body.url),
			await sendForm(body.url, { 'decision.0': 'approve' }),
		);
		return {};
	});
	try {
		const Message = post(eager.url, '={{ { url: $json.gate.review.url } }}');
		const { ended } = await reviews.start([refund(500)], { Message });
		const [link, opened, posted] = early;

		expect([opened.status, posted.status]).toEqual([409, 409]);
		expect(opened.html).toContain('running');
		await review(link, ['approve']);
		await ended();
		expect(reviews.world.effects()).toHaveLength(1);
	} finally {
		await eager.stop();
	}
});

test('more calls than fit one page are decided page by page, and leave together', async () => {
	const calls = Array.from({ length: 102 }, (_, index) => refund(101 + index));
	const Message = { ...reviews.world.message, executeOnce: true };
	const { link, ended } = await reviews.start(calls, { Message });

	const first = await review(link, Array(100).fill('reject'));
	await waitFor('the next page', async () => (await visit(link)).html.includes('Review 2 calls'));
	await review(link, ['reject', 'approve']);

	expect(first.html).toContain('Review the remaining 2');
	expect((await ended()).json('Checkpoint', 1)).toHaveLength(101);
	expect(reviews.world.effects()).toEqual([refund(202).args]);
});
