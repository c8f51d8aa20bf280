import { proposal } from '../../support';
import { DECLINED, NO_ALERTS, alertsFor, useExample } from './use-example';

const example = useExample('self-correction');

const ticket = { title: 'Teapot arrived broken', customer_id: 'C-17' };
const incomplete = proposal('create_ticket', { title: ticket.title });

test('the agent is given the feedback, and its corrected call goes through', async () => {
	const execution = await example.chat([incomplete, proposal('create_ticket', ticket)]);

	const [{ gate }] = execution.json('Enforce Tool Call', 2);
	const conversation = example.stage.model.requests[1].messages.map(({ content }) => content);
	expect(gate.feedback).toContain('customer_id');
	expect(conversation.slice(-3)).toEqual(['Please help.', incomplete, gate.feedback]);
	expect(example.stage.shop.writes().map(({ body }) => body)).toEqual([ticket]);
	expect(example.alerts()).toEqual(NO_ALERTS);
});

test('an agent that never corrects itself gets three tries, and then a person is told', async () => {
	const execution = await example.chat(() => incomplete);

	const stopped = execution.json('Enforce Tool Call', 2);
	expect(stopped.map(({ gate }) => gate.retry)).toEqual([true, true, false]);
	expect(example.stage.shop.writes()).toEqual([]);
	expect(example.alerts()).toEqual(alertsFor(stopped[2]));
	expect(execution.response.body).toEqual(DECLINED);
});
