import { checkItem } from '../../src/engine/check';
import { loadPolicy } from '../../src/engine/load-policy';
import { captured, JSON_SAMPLE, PAGES } from './support';

const VERDICTS = { Allowed: 'allow', Abstain: 'abstain', Blocked: 'block' };
const sections = PAGES.get('docs/evidence-gate.md')
	.split(/^## /m)
	.map((text) => [text.split('\n')[0], text]);

/** The cells of the table whose first heading is given, without their backticks. */
function rowsUnder(heading, text) {
	const table = text.split('\n\n').find((block) => block.startsWith(`| ${heading}`)) ?? '';
	const cellsOf = (row) => row.split('|').map((cell) => cell.replaceAll('`', '').trim());
	return table
		.trim()
		.split('\n')
		.slice(2)
		.map((row) => cellsOf(row).slice(1));
}

test.each(sections.filter(([, text]) => text.includes('| The agent ran')))(
	'the examples under "%s" get the verdicts that they show',
	async (_title, text) => {
		const policy = await loadPolicy(captured(text, JSON_SAMPLE)[0]);
		const intermediateSteps = rowsUnder('The agent ran', text).map(([tool, args, result]) => ({
			action: { tool, toolInput: JSON.parse(args) },
			observation: JSON.parse(result),
		}));
		const examples = [
			...rowsUnder('It then calls', text).map(([name, args, verdict]) => [
				{ name, args: JSON.parse(args) },
				verdict,
			]),
			...rowsUnder('It then replies', text),
		];

		expect(examples).not.toHaveLength(0);
		for (const [output, shown] of examples) {
			const [{ verdict }] = await checkItem('evidence', { output, intermediateSteps }, policy);
			expect({ output, verdict }).toEqual({ output, verdict: VERDICTS[shown] });
		}
	},
);

test('the item under "Try it" is blocked for the reasons that the page names', async () => {
	const [, text] = sections.find(([title]) => title === 'Try it');
	const [policy, item] = captured(text, JSON_SAMPLE);

	const [decision] = await checkItem('evidence', JSON.parse(item), await loadPolicy(policy));

	expect(decision.verdict).toBe('block');
	expect(decision.reasons.map(({ code }) => code)).toEqual(captured(text, /`(\w+\.\w+-[\w-]+)`/g));
});
