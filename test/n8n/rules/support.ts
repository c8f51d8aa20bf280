import { gate, gateWith, hiddenFields, node, review, sharedN8n, workflow } from '../../support';

/** An item with a proposed call, and the runs that came before it. */
export const proposing = (name, args, lookups = [], more = {}) => ({
	output: { name, args },
	steps: lookups.map(([tool, toolInput, result]) => ({
		action: { tool, toolInput },
		observation: JSON.stringify(result),
	})),
	...more,
});

export const FROM_ITEMS = {
	proposalSource: 'auto',
	evidenceSource: 'field',
	evidenceField: 'steps',
	trustedValues: { value: [{ name: 'role', value: '={{ $json.role }}' }] },
};

export const enforcing = (policy, parameters = {}, settings = {}) =>
	gateWith(
		'enforceToolCall',
		policy,
		{ ...FROM_ITEMS, ...parameters },
		{ typeVersion: 2, ...settings },
	);

/** With `Checkpoint`, a held call waits there. */
export async function publishGate(Gate, { Checkpoint = undefined, settings = {} } = {}) {
	const Held = Checkpoint ?? node('noOp', 1);
	return await (
		await sharedN8n()
	).publish(workflow({ Gate, Held }, ['Items > Gate', 'Gate:1 > Held'], { settings }));
}

export const checkpoint = (parameters = {}, settings = {}) =>
	gate('approvalCheckpoint', parameters, { typeVersion: 2, ...settings });

/** Edits the one held call, confirms the edit where the page offers that, and answers the first page. */
export async function editCall(waiting, args) {
	const { url } = waiting.json('Gate', 1)[0].gate.review;
	const typed = { 'args.0': JSON.stringify(args) };
	const { html } = await review(url, ['edit'], typed);
	const hidden = hiddenFields(html);
	if (hidden['shown.0']) await review(url, ['edit'], { ...typed, ...hidden });
	return html;
}

/** Each record's verdict, with the names of the rules that gave it. */
export const fatesOf = (records) =>
	records.map(({ verdict, reasons }) =>
		[verdict, ...reasons.map(({ rule, code }) => rule ?? code)].join(': '),
	);
