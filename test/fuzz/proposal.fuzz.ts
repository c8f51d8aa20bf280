import fc from 'fast-check';
import { readProposals } from '../../src/core/proposal';
import { jsonObject, textOf } from './arbitraries';
import { fuzzing } from './settings';

const call = fc.record({ name: fc.stringMatching(/^[a-z][a-z_]{0,8}$/), args: jsonObject });
const prose = fc.stringMatching(/^[a-zA-Z .,:\n]{0,20}$/);

const shape = fc.constantFrom(
	({ name, args }) => ({ action: name, reason: 'r', arguments: args }),
	({ name, args }) => ({ method: 'tools/call', params: { name, arguments: args } }),
	({ name, args }) => ({ tool_calls: [{ function: { name, arguments: JSON.stringify(args) } }] }),
	({ name, args }) => ({ content: [{ type: 'tool_use', name, input: args }] }),
	({ name, args }) => ({ parts: [{ functionCall: { name, args } }] }),
);
const wrapping = fc.constantFrom(
	(json) => json,
	(json) => `\`\`\`json\n${json}\n\`\`\``,
	(json) => `<think>{"action":"other","arguments":{}}</think>${json}`,
);

const callsIn = (output) =>
	readProposals({ output }).flatMap((reading) =>
		reading.kind === 'call' ? [JSON.stringify(reading.proposal.call)] : [],
	);

describe('reading proposals', () => {
	it('finds exactly the call that was written, in any shape and among any prose', () => {
		const property = fc.property(call, shape, wrapping, prose, (call, shape, wrap, words) => {
			const text = words + wrap(JSON.stringify(shape(call))) + words;
			expect(callsIn(shape(call))).toEqual([JSON.stringify(call)]);
			expect(callsIn(text)).toEqual([JSON.stringify(call)]);
		});
		fc.assert(property, fuzzing);
	});

	it('never completes a call that is cut off', () => {
		const property = fc.property(call, shape, fc.nat(), (call, shape, cut) => {
			const json = JSON.stringify(shape(call));
			expect(callsIn(json.slice(0, cut % json.length))).toEqual([]);
		});
		fc.assert(property, fuzzing);
	});

	it('never picks one of two different proposals', () => {
		const property = fc.property(call, shape, shape, prose, (call, one, other, words) => {
			const [first, second] = [one(call), other({ ...call, name: `${call.name}2` })];
			expect(callsIn(JSON.stringify(first) + words + JSON.stringify(second))).toEqual([]);
		});
		fc.assert(property, fuzzing);
	});

	it('gives every output at least one reading', () => {
		const keys = ['action', 'arguments', 'tool_calls', 'function', 'output', 'content', 'choices'];
		const text = textOf(
			...'{}[],',
			...keys.map((key) => `"${key}":`),
			'"a"',
			'<think>',
			'</think>',
		);
		const { tree } = fc.letrec((tie) => ({
			tree: fc.oneof(
				{ maxDepth: 4 },
				fc.oneof(text, fc.jsonValue({ maxDepth: 0 })),
				fc.array(tie('tree'), { maxLength: 2 }),
				fc.dictionary(fc.constantFrom(...keys), tie('tree'), { maxKeys: 3 }),
			),
		}));
		const property = fc.property(tree, (output) => readProposals({ output }).length > 0);
		fc.assert(property, fuzzing);
	});
});
