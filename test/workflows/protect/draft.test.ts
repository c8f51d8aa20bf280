import { profileOf } from '../../../src/catalogue';
import { verdictOf } from '../../../src/core/decision';
import { UNKNOWN_HOST } from '../../../src/core/guards/kind';
import { assessToolCall } from '../../../src/core/tool-call';
import { loadPolicy } from '../../../src/engine/load-policy';
import { ai, mail, query, request, set, stock, workflow } from '../build';
import { protecting } from './support';

const HOLE = '{{ $json.output }}';
const file = (fileName: string) => stock('readWriteFile', { operation: 'write', fileName });
const command = (text: string) => stock('executeCommand', { command: text });

/** The verdict of the drafted policy on each value that the model may write, for a node and a tool. */
async function verdicts(Node, values: string[], asTool = false) {
	const hole = asTool ? "{{ $fromAI('value') }}" : HOLE;
	const text = JSON.stringify(Node.parameters).replaceAll(HOLE, () => hole);
	const node = {
		...Node,
		name: 'Node',
		type: Node.type + (asTool ? 'Tool' : ''),
		parameters: JSON.parse(text),
	};
	const after = await protecting(
		workflow(asTool ? 'Node @ Agent' : 'Agent > Node', { Node: node }),
	);
	const policy = await loadPolicy(after.policy(asTool ? 'Protect Agent' : 'Check Node'));
	const profile = await profileOf(node);
	return values.map((value) => {
		const resolved = JSON.parse(text, (_key, one) =>
			typeof one === 'string' ? one.replace(/^=/, '').replaceAll(hole, () => value) : one,
		);
		const call = { name: 'Node', args: asTool ? { value } : resolved };
		const action = profile.actionOf(resolved, { value });
		return verdictOf(
			assessToolCall(call, policy, UNKNOWN_HOST, { action, wired: !asTool }).findings,
		);
	});
}

describe.each([
	['a node', false],
	['a tool', true],
])('the draft for %s', (_kind, asTool) => {
	test.each([
		['text to a fixed address', mail('team@example.com', { text: `=${HOLE}` }), { Hello: 'allow' }],
		['an open recipient', mail(`=${HOLE}`), { 'ada@example.com': 'review' }],
		[
			'a name at a fixed domain',
			mail(`=${HOLE}@example.com`),
			{ ada: 'allow', 'eve@example.net, ada': 'block' },
		],
		['an open URL', request(`=${HOLE}`, 'GET'), { 'https://example.com/': 'review' }],
		[
			'a path below a fixed one',
			request(`=https://api.example.com/v1/orders/${HOLE}`, 'PUT'),
			{ A1: 'allow', '../users/1': 'block' },
		],
		[
			'a host that can be lengthened',
			request(`=https://api.example.com${HOLE}`),
			{ '/v1': 'allow', '.example.net/': 'block', '@example.net': 'block' },
		],
		['a private host', request(`=http://10.0.0.5:8080/notes?text=${HOLE}`), { Hello: 'allow' }],
		[
			'a record to delete',
			request(`=https://api.example.com/orders/${HOLE}`, 'DELETE'),
			{ A1: 'review' },
		],
		[
			'a part of a path',
			request(`=https://api.example.com/orders/${HOLE}/ship`),
			{ A1: 'allow', 'A1/cancel?': 'block' },
		],
		[
			'the id of a record',
			stock('gmail', { operation: 'markAsRead', messageId: `=${HOLE}` }),
			{ m1: 'allow', 'm1/trash?': 'block' },
		],
		[
			'an id in a locator',
			stock('googleDrive', {
				operation: 'update',
				fileId: { __rl: true, mode: 'id', value: `=${HOLE}` },
			}),
			{ f1: 'allow', 'f1/copy#': 'block' },
		],
		[
			'a link in a locator',
			stock('googleDrive', {
				operation: 'update',
				fileId: { __rl: true, mode: 'url', value: `=${HOLE}` },
			}),
			{ 'https://example.com/d/f1': 'allow' },
		],
		['an open method', request('https://api.example.com/orders', `=${HOLE}`), { DELETE: 'review' }],
		['an open query', query(HOLE), { 'SELECT 1': 'review' }],
		['an open table', query(`SELECT * FROM ${HOLE}`), { orders: 'review' }],
		[
			'a value in a string',
			query(`-- the user's row\nSELECT id, lower(name) FROM users WHERE name = '${HOLE}'`),
			{ "O''Brien": 'allow', "x' OR 'a' = 'a": 'block', "x'; DELETE FROM users; --": 'block' },
		],
		[
			'a value outside a string',
			query(`UPDATE orders SET paid = true WHERE id = ${HOLE}`),
			{ 7: 'allow', '7 OR id > 0': 'review' },
		],
		[
			'a function of the author',
			query(`SELECT order_total('${HOLE}') FROM orders`),
			{ A1: 'allow' },
		],
		[
			'an insert on MySQL',
			query(`INSERT INTO notes (text) VALUES ('${HOLE}')`, {}, 'mySql'),
			{ Hello: 'allow', "a'), ('b": 'block' },
		],
		['a delete', query(`DELETE FROM orders WHERE id = '${HOLE}'`), { A1: 'review' }],
		[
			'a file in a folder',
			file(`=/data/out/${HOLE}.txt`),
			{ report: 'allow', '../../etc/x': 'block' },
		],
		['an open file', file(`=${HOLE}`), { '/data/a': 'review' }],
		['an open command', command(`=${HOLE}`), { ls: 'review' }],
		['a file that a command reads', command(`=cat ${HOLE}`), { notes: 'review' }],
		['a script for a shell', command(`=echo "${HOLE}" | sh`), { ls: 'review' }],
		[
			'text that a command prints',
			command(`=echo "${HOLE}" >> /data/log`),
			{ 'Done: a/b': 'allow', '$(id)': 'review', '"; id; "': 'review' },
		],
		[
			'a name in a command',
			command(`=wc -l /data/${HOLE}`),
			{ 'a.txt': 'allow', '../etc/x': 'review', 'a; id': 'review' },
		],
	])('with %s', async (_name, Node, expected) => {
		expect(await verdicts(Node, Object.keys(expected), asTool)).toEqual(Object.values(expected));
	});
});

describe('guards', () => {
	const guardsOf = async (Node: object, wiring = 'Hook > Agent > Node', given = {}) => {
		const { guards = [], unlistedTools } = (
			await protecting(workflow(wiring, { Node, ...given }))
		).policy('Check Node');
		return unlistedTools ?? guards;
	};

	test('show the fixed host, the tables and the folder', async () => {
		expect(await guardsOf(request('https://api.example.com/v1'))).toEqual([
			{ kind: 'url', hosts: ['api.example.com'], schemes: ['https'] },
		]);
		expect(await guardsOf(query('INSERT INTO sales.notes VALUES ($1)'))).toEqual([
			{ kind: 'sql', dialect: 'postgres', allow: ['insert'], tables: ['sales.notes'] },
		]);
		expect(await guardsOf(file('/data/out/report.txt'))).toEqual([
			{ kind: 'path', roots: ['/data/out'] },
		]);
	});

	test('that only work on one item are reported, and one that never works gives way to a review', async () => {
		const Node = file('=/data/out/{{ $input.first().json.output }}');
		const { left, policy } = await protecting(workflow('Agent > Node', { Node }));
		expect(policy('Check Node').guards).toHaveLength(1);
		expect(left).toEqual([expect.stringContaining('blocks when it gets several items')]);
		expect(await guardsOf(file('=/data/out/{{ $json.output.names.shift() }}'))).toBe('review');
	});

	test('copy no secret into the policy', async () => {
		const token = `ghp_${'a1B2c3'.repeat(6)}`;
		for (const Node of [
			request(`=https://example.com/hooks/${token}?text=${HOLE}`),
			command(`=echo "${token} ${HOLE}"`),
		])
			expect(JSON.stringify(await guardsOf(Node))).not.toContain(token);
	});

	test('take a setting from the node that holds it', async () => {
		const Config = stock('set', {
			assignments: { assignments: [{ name: 'base', value: 'https://api.example.com' }] },
		});
		const Node = request(`={{ $('Config').first().json.base }}/orders/${HOLE}`);
		expect(await guardsOf(Node, 'Config > Agent > Node', { Config })).toMatchObject([
			{ hosts: ['api.example.com'], paths: ['/orders/'] },
		]);
	});

	test.each([
		['a recipient from the trigger', mail("={{ $('Hook').item.json.email }}")],
		['a URL from the trigger', request("={{ $('Hook').item.json.callback }}")],
		[
			'a URL that reads another item',
			request("=https://api.example.com/{{ $node['Hook'].json.id }}"),
		],
		[
			'a request that follows pages',
			stock('httpRequest', {
				method: 'POST',
				url: 'https://api.example.com',
				options: { pagination: { pagination: { paginationMode: 'responseContainsNextURL' } } },
			}),
		],
		['a webhook of n8n', request('http://localhost:5678/webhook/next')],
		['a statement that no guard permits', query('CALL tidy_up()')],
		['a table from the trigger', query("TRUNCATE {{ $('Hook').item.json.table }} CASCADE")],
	])('leave alone %s, which they would always stop', async (_name, Node) => {
		expect(await guardsOf(Node)).toEqual([]);
	});

	test("hold a node of another package only if it gets the model's text", async () => {
		const other = (text: string) => ({
			type: 'n8n-nodes-other.poster',
			typeVersion: 1,
			parameters: { text },
		});
		expect(await guardsOf(other(`=${HOLE}`))).toBe('review');
		expect(await guardsOf(other('Done'))).toEqual([]);
	});

	test('in a sub-workflow, tell the fields that the model writes from the others', async () => {
		const value = { to: "={{ $('Hook').item.json.email }}", copy: "={{ $fromAI('copy') }}" };
		const Tool = ai('toolWorkflow', {
			workflowId: '={{ $workflow.id }}',
			workflowInputs: { value },
		});
		const to = (field: string) =>
			guardsOf(mail(`={{ $json.${field} }}`), 'Hook > Agent, Tool @ Agent, Input > Keep > Node', {
				Tool,
				Keep: set('a', '1', true),
			});
		expect(await to('to')).toEqual([]);
		expect(await to('copy')).toBe('review');
	});
});

test('a tool is listed only if its effect alone would give the wrong verdict', async () => {
	const tools = {
		Think: ai('toolThink'),
		Helper: ai('agentTool'),
		Mcp: ai('mcpClientTool'),
		'Get order': ai('toolWorkflow', { workflowId: 'elsewhere' }),
		Refund: ai('toolWorkflow', { workflowId: 'elsewhere' }),
		Convert: ai('toolCode', { jsCode: 'return query.toUpperCase()' }),
		'Add row': stock('dataTableTool', {
			operation: 'insert',
			dataTableId: { __rl: true, mode: 'id', value: 'a' },
		}),
		Clear: stock('googleSheetsTool', { operation: 'clear' }),
		Off: stock('gmailTool', {}, { disabled: true }),
	};
	const after = await protecting(
		workflow(
			Object.keys(tools)
				.map((name) => `${name} @ Agent`)
				.join(', '),
			tools,
		),
	);
	const listed = after
		.policy('Protect Agent')
		.tools.map(({ name, decision = 'allow' }) => `${name} ${decision}`);
	expect(listed).toEqual(['Refund review', 'Convert allow', 'Add_row allow', 'Clear review']);
});
