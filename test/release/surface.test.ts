import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../package.json';
import policySchema from '../../policy.schema.json';
import { declaredCodes } from '../../scripts/reason-codes';
import { agentGates } from '../cli/run-cli';
import { publicSurface } from './surface';

const ROOT = join(__dirname, '../..');

test('all that the release offered is still offered, with the same defaults and order', async () => {
	const released = readFileSync(join(ROOT, 'test/fixtures/release-v1/surface.txt'), 'utf8');

	const current = new Set(
		await publicSurface({
			manifest,
			policySchema,
			codes: declaredCodes(ROOT),
			load: (file) => jest.requireActual(join(ROOT, file.replace(/^dist\/|\.js$/g, ''))),
			help: async (argv) => (await agentGates([...argv, '--help'])).stdout,
		}),
	);

	expect(released.match(/.+/g).filter((fact) => !current.has(fact))).toEqual([]);
});
