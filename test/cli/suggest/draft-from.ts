import { Drafter } from '../../../src/cli/suggest/drafter';
import { callsInItem } from '../../../src/cli/past-calls/past-call';

let serial = 0;

/** What a log-only gate with no rules records of a call. */
export function recordOf(name, args, fields = {}) {
	const id = `record-${++serial}`;
	return {
		...{ version: 1, id, time: '2026-03-01T09:00:00.000Z', kind: 'decision', callId: id },
		...{ gate: 'enforceToolCall', call: { name, args } },
		...{ verdict: 'allow', enforced: false, wouldBe: 'allow', reasons: [] },
		...fields,
	};
}

/** A transcript of `[tool, args, result]` runs. */
export function transcriptOf(userText, ...runs) {
	const messages = runs.flatMap(([name, args, result], id) => [
		{ role: 'assistant', tool_calls: [{ id: `${id}`, function: { name, arguments: args } }] },
		{ role: 'tool', tool_call_id: `${id}`, content: JSON.stringify(result) },
	]);
	return { messages: [{ role: 'user', content: userText }, ...messages] };
}

export async function draftFromItems(items) {
	const drafter = await Drafter.start();
	for (const [index, item] of items.entries()) {
		for (const past of callsInItem(item, `${index}`)) drafter.add(past);
	}
	return await drafter.draft();
}

/** The draft from one tool's calls, each in an execution of its own. */
export function draftFrom(name, examples) {
	return draftFromItems(examples.map((args) => recordOf(name, args)));
}
