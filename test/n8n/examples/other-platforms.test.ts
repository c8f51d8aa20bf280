import { useExample } from './use-example';

const example = useExample('other-platforms');

const refund = (amount, order_id = 'A1002') => ({
	name: 'refund',
	arguments: { order_id, amount },
});

const lookup = {
	id: 'c1',
	type: 'function',
	function: { name: 'get_order', arguments: '{"order_id":"A1002"}' },
};
const messages = [
	{ role: 'assistant', tool_calls: [lookup] },
	{ role: 'tool', tool_call_id: 'c1', content: '{"order_id":"A1002","total":900}' },
];

const ask = (body) => example.flow.call(body, example.stage.headers);

test('an allowed call is answered with 200 and the call to run', async () => {
	const call = { name: 'refund', args: { order_id: 'A1002', amount: 40 } };

	expect(await ask({ proposal: refund(40), messages })).toEqual({
		status: 200,
		body: { allowed: true, decisions: [{ verdict: 'allow', call, codes: [] }] },
	});
});

test('a call that needs no evidence needs no messages', async () => {
	const { status } = await ask({ proposal: { name: 'get_order', arguments: { order_id: 'A1' } } });

	expect(status).toBe(200);
});

test.each([
	['a call that breaks a rule', { proposal: refund(900), messages }, 'block'],
	['a call without evidence', { proposal: refund(40), messages: [] }, 'abstain'],
	['a request with no proposal', {}, 'block'],
	['a proposal that is only prose', { proposal: 'Thank you.', messages }, 'block'],
])('%s is answered with 422, feedback and no call', async (_what, request, verdict) => {
	const { status, body } = await ask(request);

	const decision = { verdict, codes: expect.any(Array), feedback: expect.any(String) };
	expect({ status, body }).toEqual({
		status: 422,
		body: { allowed: false, decisions: [decision] },
	});
	expect(JSON.stringify(body)).not.toContain('500');
});

test('several calls are not allowed unless each one is, whichever gate stops it', async () => {
	const { status, body } = await ask({
		proposal: [refund(40), refund(900), refund(40, 'B7')],
		messages,
	});

	expect(status).toBe(422);
	expect(body.decisions.map(({ verdict }) => verdict)).toEqual(['allow', 'block', 'abstain']);
});

test('a request without the key is refused before any gate runs', async () => {
	const before = await example.flow.executionIds(1);

	const { status } = await example.flow.call({ proposal: refund(40), messages });

	expect(status).toBe(403);
	expect(await example.flow.executionIds(1)).toEqual(before);
});
