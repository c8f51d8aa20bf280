import { readFileSync } from 'node:fs';
import { generateCatalogue, TARGET } from '../../../scripts/catalogue/generate';
import { installN8n } from '../../../scripts/setup/n8n';

it('the catalogue fits the installed n8n and the overlay (else run `npm run catalogue`)', async () => {
	const generated = generateCatalogue(await installN8n()).split('\n');
	const stored = readFileSync(TARGET, 'utf8').split('\n');
	const first = generated.findIndex((line, at) => line !== stored[at]);
	expect(generated.slice(first, first + 1)).toEqual(stored.slice(first, first + 1));
	expect(stored).toHaveLength(generated.length);
});
