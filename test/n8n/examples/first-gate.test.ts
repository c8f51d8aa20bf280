import { AWKWARD_TEXT, codesOf, useExample } from './use-example';

const example = useExample('first-gate');

function draft(to) {
	const output = { to, subject: 'Lunch', text: AWKWARD_TEXT };
	return example.chat([{ toolCalls: [{ name: 'format_final_json_response', args: { output } }] }]);
}

test('an email inside the domain is sent as the agent wrote it', async () => {
	await draft('ada@example.com');

	expect(example.stage.smtp.messages).toEqual([
		{ recipients: ['ada@example.com'], subject: 'Lunch', text: `${AWKWARD_TEXT}\n` },
	]);
	expect(example.alerts().slack).toEqual([]);
});

test('an email that also goes outside is not sent, and is reported', async () => {
	const execution = await draft('ada@example.com, eve@example.org');

	const [stopped] = execution.json('Enforce Tool Call', 2);
	expect(codesOf(stopped)).toEqual(['email.recipient']);
	expect(example.alerts()).toEqual({ slack: [stopped.gate.summary], email: [] });
});
