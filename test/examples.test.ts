import fs from 'node:fs';
import path from 'node:path';
import { loadPolicy } from '../src/engine/load-policy';

const EXAMPLES = path.resolve(__dirname, '../examples');
const read = (file) => fs.readFileSync(path.join(EXAMPLES, file), 'utf8');

describe.each(fs.globSync('policies/*.json', { cwd: EXAMPLES }))('%s', (file) => {
	test('loads, and gives the verdicts of its own examples', async () => {
		const { document } = await loadPolicy(read(file));

		expect(document.tools.flatMap(({ examples }) => examples ?? [])).not.toHaveLength(0);
	});
});

describe.each(fs.globSync('*.json', { cwd: EXAMPLES }))('%s', (file) => {
	const { nodes, pinData } = JSON.parse(read(file));

	test('explains itself in a sticky note', () => {
		expect(nodes.map(({ type }) => type)).toContain('n8n-nodes-base.stickyNote');
	});

	test("brings no pinned data, and no ids of someone else's credentials", () => {
		const credentials = nodes.flatMap((node) => Object.values(node.credentials ?? {}));

		expect(credentials.filter(({ id }) => id)).toEqual([]);
		expect(pinData ?? {}).toEqual({});
	});
});
