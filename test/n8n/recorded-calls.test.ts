import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { gate, sharedN8n, workflow } from '../support';

// GPT-4o's runs on the airline tasks of τ-bench (Sierra, MIT). They are not part of the repository.
const DATA = path.resolve(__dirname, '../../../shared/data');
const RUNS = path.join(DATA, 'agent-runs-airline.jsonl.gz');
const TOOLS = path.join(DATA, 'agent-tools-airline.json');

const testWithData = fs.existsSync(RUNS) ? test : test.skip;
if (testWithData !== test)
	process.stderr.write(`Skipping the recorded calls: ${RUNS} is absent.\n`);

testWithData('each of 1,164 recorded calls gets exactly one decision, and its own', async () => {
	const runs = gunzipSync(fs.readFileSync(RUNS)).toString().trim().split('\n');
	const messages = runs
		.flatMap((run) => JSON.parse(run).messages)
		.filter(({ tool_calls }) => tool_calls?.length);
	const calls = messages
		.flatMap(({ tool_calls }) => tool_calls)
		.map(({ function: { name, arguments: text } }) => ({ name, args: JSON.parse(text) }));
	const tools = [
		{ name: 'cancel_reservation', decision: 'review' },
		{ name: 'send_certificate', decision: 'block' },
	];
	const parameters = {
		tools: { tool: tools },
		rules: { importTools: fs.readFileSync(TOOLS, 'utf8') },
	};
	const n8n = await sharedN8n();
	const flow = await n8n.publish(
		workflow({ Gate: gate('enforceToolCall', parameters) }, ['Items > Gate']),
	);

	const execution = await flow.run(messages);

	const [allowed, review, blocked, records] = [0, 1, 2, 3].map((output) =>
		execution.json('Gate', output),
	);
	const callsOf = (items, key) =>
		items.map(({ gate }) => ({ name: gate[key].name, args: gate[key].args }));
	const callsToGet = (wanted) =>
		calls.filter(
			(call) => (tools.find(({ name }) => name === call.name)?.decision ?? 'allow') === wanted,
		);
	expect(calls).toHaveLength(1164);
	expect(callsOf(allowed, 'call')).toEqual(callsToGet('allow'));
	expect(callsOf(review, 'proposed')).toEqual(callsToGet('review'));
	expect(callsOf(blocked, 'proposed')).toEqual(callsToGet('block'));

	const decided = [...allowed, ...review, ...blocked].map(({ gate }) => gate.callId);
	expect(new Set(decided).size).toBe(calls.length);
	expect(records.map(({ callId }) => callId).sort()).toEqual(decided.sort());
});
