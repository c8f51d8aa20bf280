import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentGates } from './run-cli';

const EXAMPLES = join(__dirname, '../../examples');

test('our own examples are clean', async () => {
	const { status, stdout } = await agentGates(['scan', '--json', EXAMPLES]);
	expect(JSON.parse(stdout)).toMatchObject({ findings: [], problems: [] });
	expect(status).toBe(0);
});

test('an example is no longer clean once its gate is a mere wire', async () => {
	const saved = readFileSync(join(EXAMPLES, 'sql.json'), 'utf8');
	const stdin = saved.replaceAll('n8n-nodes-agent-gates.enforceToolCall', 'n8n-nodes-base.noOp');
	expect((await agentGates(['scan', '-'], { stdin })).stdout).toContain('scan.ungated-path');
});
