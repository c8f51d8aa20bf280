import { gate, node, sharedN8n, workflow } from '../../support';

/** A gate of version 2, which checks the next node unless told otherwise. */
export const gate2 = (type, parameters = {}, settings = {}) =>
	gate(type, parameters, { typeVersion: 2, ...settings });

export const withPolicy = (type, policy = {}, parameters = {}) =>
	gate2(type, {
		policySource: 'json',
		policyJson: JSON.stringify({ version: 1, ...policy }),
		...parameters,
	});

export const enforce = (policy?, parameters?) => withPolicy('enforceToolCall', policy, parameters);

export const sendEmail = (credentials, parameters = {}, settings = {}) =>
	node(
		'emailSend',
		2.1,
		{
			fromEmail: 'agent@example.com',
			toEmail: '={{ $json.to }}',
			subject: 'News',
			emailFormat: 'text',
			text: '={{ $json.text }}',
			options: { appendAttribution: false },
			...parameters,
		},
		{ credentials, ...settings },
	);

export async function run(nodes, wires, items, n8n?) {
	const flow = await (n8n ?? (await sharedN8n())).publish(workflow(nodes, wires));
	return await flow.run(items);
}

export const codesOf = ({ gate: field }) => field.reasons.map(({ code }) => code);

export const hintsOf = (execution, name) =>
	execution.runs(name).flatMap(({ hints = [] }) => hints.map(({ message }) => message));
