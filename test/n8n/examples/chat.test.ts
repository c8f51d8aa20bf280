import { proposal } from '../../support';
import { AWKWARD_TEXT, NO_ALERTS, useExample } from './use-example';

const example = useExample('chat');

test.each(['We are open from nine to five.', AWKWARD_TEXT])(
	'an ordinary reply passes by No Call, unchanged: %s',
	async (reply) => {
		const execution = await example.chat([reply]);

		expect(execution.json('Enforce Tool Call', 4)).toHaveLength(1);
		expect(execution.response.body).toEqual({ output: reply });
		expect(example.stage.shop.writes()).toEqual([]);
		expect(example.alerts()).toEqual(NO_ALERTS);
	},
);

test('an allowed call is sent with exactly the arguments that were checked', async () => {
	const ticket = { title: AWKWARD_TEXT, customer_id: 'C-17' };

	const execution = await example.chat([proposal('create_ticket', ticket)]);

	expect(example.stage.shop.writes().map(({ body }) => body)).toEqual([ticket]);
	expect(execution.response.body.output).toContain('I have opened a ticket');
});

test('a blocked call is reported, and the customer sees nothing of it', async () => {
	const execution = await example.chat([proposal('close_account', { customer_id: 'C-17' })]);

	expect(example.stage.shop.writes()).toEqual([]);
	expect(example.alerts().slack).toEqual([expect.stringContaining('Blocked: close_account')]);
	expect(execution.response.body).toEqual({ output: expect.stringContaining('not able to') });
});
