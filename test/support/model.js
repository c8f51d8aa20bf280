const { startListener } = require('./listener');

const MODEL = 'scripted';

/**
 * @typedef {object} Turn
 * @property {string} [text]
 * @property {{ name: string, args: unknown, id?: string }[]} [toolCalls] `args` as text is sent as it is
 * @property {{ input: number, output: number }} [usage]
 * @typedef {string | Turn} Reply
 * @typedef {{ messages: any[], tools?: any[] }} ChatRequest
 * @typedef {Reply[] | ((request: ChatRequest) => Reply | Promise<Reply>)} Script
 */

/**
 * An OpenAI-compatible chat endpoint that answers from a script: replies in order, or a function.
 * @param {Script} [firstScript]
 */
async function startModel(firstScript = []) {
	let script = firstScript;
	/** The chat requests since the script was set. @type {ChatRequest[]} */
	const requests = [];
	let served = 0;

	const listener = await startListener(async ({ path, body }, response) => {
		if (path.endsWith('/models')) {
			return { object: 'list', data: [{ id: MODEL, object: 'model', owned_by: MODEL }] };
		}
		// A client would retry a status of 500, and a broken script would look like a slow test.
		const refuse = (/** @type {string} */ message) => {
			response.statusCode = 400;
			return { error: { message } };
		};
		if (!path.endsWith('/chat/completions')) {
			return refuse('The scripted model serves chat completions only: turn off Use Responses API.');
		}
		requests.push(body);
		const reply = Array.isArray(script) ? script[requests.length - 1] : await script(body);
		if (reply === undefined) return refuse(`The script has no reply ${requests.length}.`);

		const completion = toCompletion(typeof reply === 'string' ? { text: reply } : reply, ++served);
		if (!body.stream) return completion;
		const events = [...toChunks(completion).map((chunk) => JSON.stringify(chunk)), '[DONE]'];
		response.writeHead(200, { 'content-type': 'text/event-stream' });
		return response.end(events.map((event) => `data: ${event}\n\n`).join(''));
	});

	return {
		url: `${listener.url}/v1`,
		requests,
		/** Replaces the script, and forgets the requests so far. @param {Script} next */
		play(next) {
			script = next;
			requests.length = 0;
		},
		stop: listener.stop,
	};
}

/**
 * @param {Turn} turn
 * @param {number} serial
 */
function toCompletion({ text, toolCalls, usage = { input: 10, output: 5 } }, serial) {
	const calls = toolCalls?.map(({ name, args, id }, index) => ({
		id: id ?? `call_${serial}_${index}`,
		type: 'function',
		function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
	}));
	const message = { role: 'assistant', content: text ?? null, tool_calls: calls };
	return {
		id: `chatcmpl-${serial}`,
		object: 'chat.completion',
		created: Math.floor(Date.now() / 1000),
		model: MODEL,
		choices: [{ index: 0, message, finish_reason: calls ? 'tool_calls' : 'stop' }],
		usage: {
			prompt_tokens: usage.input,
			completion_tokens: usage.output,
			total_tokens: usage.input + usage.output,
		},
	};
}

/** @param {ReturnType<typeof toCompletion>} completion */
function toChunks({ choices: [{ message, finish_reason }], usage, ...completion }) {
	const deltas = [
		{ role: message.role, content: '' },
		...(message.content?.split(/(?<= )/) ?? []).map((content) => ({ content })),
		...(message.tool_calls ?? []).map((call, index) => ({ tool_calls: [{ index, ...call }] })),
	];
	return [
		...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
		{ choices: [{ index: 0, delta: {}, finish_reason }] },
		{ choices: [], usage },
	].map((chunk) => ({ ...completion, object: 'chat.completion.chunk', ...chunk }));
}

module.exports = { MODEL, startModel };
