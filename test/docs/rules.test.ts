import { loadPolicy } from '../../src/engine/load-policy';
import { SAMPLES } from '../n8n/rules/samples';

test('docs/rules.md has seven samples', () => expect(SAMPLES).toHaveLength(7));

test.each(SAMPLES.map((sample, index) => [index + 1, sample]))(
	'the examples of sample %i hold, and would not without its rule',
	async (_number, sample) => {
		await loadPolicy(sample);
		const tools = sample.tools.map((tool) => ({ ...tool, rules: [], guards: [], limits: [] }));
		await expect(loadPolicy({ ...sample, tools })).rejects.toThrow('but gets allow');
	},
);
