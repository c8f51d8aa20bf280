import { readRemarks } from '../../../src/core/proposal/remarks';

const SAID = {
	to: 'ada@example.com',
	reason: 'She asked.',
	counter_position: 'She may have left.',
};

test.each([
	['the item', SAID],
	['a parsed output', { output: SAID }],
	['JSON among prose', { text: `Here:\n\`\`\`json\n${JSON.stringify(SAID)}\n\`\`\`` }],
	['a proposal', { output: { ...SAID, action: 'send', arguments: {} } }],
])('reads the reason and the counter-position from %s', (_, item) => {
	expect(readRemarks(item, 1000)).toEqual({
		reason: SAID.reason,
		counterPosition: SAID.counter_position,
	});
});

test('takes none from several proposals, or from beyond the limit', () => {
	const proposal = { ...SAID, action: 'send', arguments: {} };
	expect(readRemarks({ output: [proposal, proposal] }, 1000)).toEqual({});
	expect(readRemarks({ output: 'Hi', counter_position: 'a'.repeat(1000) }, 1000)).toEqual({});
});
