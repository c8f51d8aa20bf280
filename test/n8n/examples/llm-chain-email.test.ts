import { AWKWARD_TEXT, codesOf, useExample } from './use-example';

const example = useExample('llm-chain-email');

function draft(to, text) {
	example.stage.model.play([text]);
	return example.flow.run({ to, notes: 'The teapot has shipped.' }, example.stage.headers);
}

test.each([
	['ada@example.com', ['ada@example.com']],
	['"Ada, Sales" <ada@example.com>, bo@example.com', ['ada@example.com', 'bo@example.com']],
])('the text that was checked goes to %s and nobody else', async (to, recipients) => {
	await draft(to, AWKWARD_TEXT);

	expect(example.stage.smtp.messages).toEqual([
		{ recipients, subject: 'An update for you', text: `${AWKWARD_TEXT}\n` },
	]);
	expect(example.stage.slack.messages).toEqual([]);
});

test.each([
	['to another domain', 'ada@example.org', 'It has shipped.', /^email\./],
	[
		'with a header in its address',
		'ada@example.com\r\nBcc: bo@example.org',
		'It has shipped.',
		/^email\./,
	],
	['with a link', 'ada@example.com', 'Pay at HTTPS://example.org/pay.', /^text\./],
])('an email %s is not sent, and is reported', async (_what, to, text, code) => {
	const execution = await draft(to, text);

	const [stopped] = execution.json('Enforce Tool Call', 2);
	expect(codesOf(stopped)[0]).toMatch(code);
	expect(example.alerts()).toEqual({ slack: [stopped.gate.summary], email: [] });
});
