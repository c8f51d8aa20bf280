import fc from 'fast-check';
import { UNKNOWN_HOST } from '../../src/core/guards/kind';
import { loadPolicy } from '../../src/engine/load-policy';
import { assessToolCall } from '../../src/core/tool-call';
import { draftFrom } from '../cli/suggest/draft-from';
import { jsonObject } from './arbitraries';
import { fuzzing } from './settings';

it('a draft always loads, and allows the calls that it was drafted from', async () => {
	const property = fc.asyncProperty(
		fc.array(jsonObject, { minLength: 1, maxLength: 6 }),
		async (examples) => {
			// Ajv lets no schema permit this key, so it stays blocked.
			fc.pre(!JSON.stringify(examples).includes('__proto__'));
			const policy = await loadPolicy((await draftFrom('tool', examples)).policy);
			for (const args of examples) {
				expect(assessToolCall({ name: 'tool', args }, policy, UNKNOWN_HOST).findings).toEqual([]);
			}
		},
	);
	// Each run compiles a schema.
	await fc.assert(property, { ...fuzzing, numRuns: Math.ceil(fuzzing.numRuns / 10) });
});
