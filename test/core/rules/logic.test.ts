import fc from 'fast-check';
import { valueOf } from './support';

const args = { yes: true, no: false, number: 1, text: 'abc' };
const outcomeOf = async (expression) => {
	const value = await valueOf(expression, args);
	return typeof value === 'boolean' ? value : 'no value';
};

test("&&, || and ! give what CEL's own give, also where an operand has no value", async () => {
	const { tree } = fc.letrec((tie) => ({
		tree: fc.oneof(
			{ maxDepth: 3 },
			fc.constantFrom('@.yes', '@.no', '@.number', '@.missing'),
			fc
				.tuple(tie('tree'), fc.constantFrom('&&', '||'), tie('tree'))
				.map((all) => `(${all.join(' ')})`),
			tie('tree').map((inner) => `!(${inner})`),
		),
	}));
	await fc.assert(
		fc.asyncProperty(tree, async (shape: string) => {
			// What reads a macro's variable is left to CEL.
			const byCel = `[args].map(own, ${shape.replaceAll('@', 'own')})[0]`;
			expect(await outcomeOf(shape.replaceAll('@', 'args'))).toBe(await outcomeOf(byCel));
		}),
		{ seed: 1, numRuns: 150 },
	);
});

test.each([
	['args.number && true', '&& needs true or false, but gets a number'],
	['!args.text', '! needs true or false, but gets text'],
	[
		'args.number.startsWith("1")',
		'in args.number.startsWith("1"), it needs text, but gets a number',
	],
	['args.text.contains(args.number)', 'it needs text, but gets a number'],
])('%s says which value has the wrong type', async (expression, cause) => {
	expect(await valueOf(expression, args)).toContain(cause);
});
