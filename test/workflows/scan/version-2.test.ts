import {
	ai,
	findings,
	mail,
	ours,
	ours2,
	query,
	request,
	scan,
	set,
	slack,
	stock,
	workflow,
} from '../build';

const CHOSEN = '={{ $json.output.value }}';
const ASKED = "={{ $fromAI('value') }}";
const Mail = mail('team@example.com');
const Tell = slack('$json.gate.summary');
const gated = (Node: object, policy = {}) =>
	scan(workflow('Agent > Gate > Node', { Node, Gate: ours2('enforceToolCall', policy) }));
const protectedTool = (Tool: object, policy = {}, wiring = 'Tool @ Protect @ Agent') =>
	scan(
		workflow(wiring, {
			Tool,
			Protect: ours2('protectTools', policy),
			Human: stock('slackHitlTool'),
		}),
	);

describe('a gate that checks the next node', () => {
	test.each([
		['Agent > Gate > Mail', []],
		['Agent > Evidence > Gate > Mail', []],
		['Agent > Gate > Wire > Mail', []],
		['Agent > Gate > Mail, Gate:1 > Tell > Checkpoint > Mail', []],
		['Agent > Gate > Mail > Later', ['ungated-path Later']],
		['Agent > Gate > Mail, Agent > Mail', ['ungated-path Mail']],
		['Agent > Gate > Wire > Mail, Agent > Wire', ['ungated-path Mail']],
		['Agent > Gate > Mail, Gate:1 > Checkpoint > Later', ['ungated-path Later']],
		['Agent > Gate > If > Mail', ['ungated-path Mail', 'gate-miswired Gate']],
	])('%s gives %j', async (wiring, expected) => {
		const given = { Mail, Tell, Later: Mail, Wire: stock('noOp'), Evidence: ours2('evidenceGate') };
		expect(await scan(workflow(wiring, given))).toEqual(expected);
	});

	test('one that reads a proposal is taken as version 1 is', async () => {
		const Gate = ours('enforceToolCall', { proposalSource: 'auto' }, { typeVersion: 2 });
		expect(await scan(workflow('Agent > Gate > Mail', { Gate, Mail }))).toEqual([
			'raw-output Mail',
		]);
	});

	test.each(['Gate:1', 'Gate:2', 'Gate:1 > Tell', 'Gate:1 > Checkpoint:1'])(
		'a wire from %s to the side effect is high, even if that sends a fixed text',
		async (from) => {
			const Node = mail('team@example.com', { text: 'Hello' });
			expect(
				await findings(workflow(`Agent > Gate > Node, ${from} > Node`, { Node, Tell })),
			).toMatchObject([{ code: 'scan.gate-miswired', node: 'Node', severity: 'high' }]);
		},
	);

	test('a disabled one is high, and one of version 1 is not', async () => {
		const severityOf = async (Gate: object) =>
			(await findings(workflow('Agent > Gate > Mail', { Gate, Mail }))).at(-1);
		expect(await severityOf(ours2('enforceToolCall', {}, { disabled: true }))).toMatchObject({
			code: 'scan.gate-disabled',
			severity: 'high',
		});
		expect(await severityOf(ours('enforceToolCall', {}, { disabled: true }))).toMatchObject({
			severity: 'medium',
		});
	});
});

describe('severity', () => {
	const row = (value: object, more = {}) =>
		stock('googleSheets', {
			operation: 'append',
			columns: { mappingMode: 'defineBelow', value, matchingColumns: ['id'] },
			...more,
		});

	test.each([
		['a chosen recipient', mail(CHOSEN), 'high'],
		['a chosen URL, even to read', request(CHOSEN, 'GET'), 'high'],
		['a chosen query', query('{{ $json.output }}'), 'high'],
		['a chosen command', stock('executeCommand', { command: CHOSEN }), 'high'],
		['a chosen file', stock('readWriteFile', { operation: 'write', fileName: CHOSEN }), 'high'],
		['a chosen row', row({ id: CHOSEN }, { operation: 'update' }), 'high'],
		[
			'a record in a URL',
			request('=https://api.example.com/orders/{{ $json.output }}', 'PUT'),
			'high',
		],
		['text to a fixed address', Mail, 'medium'],
		['text to the address in a form', mail("={{ $('Hook').item.json.body.email }}"), 'medium'],
		[
			'text to a fixed URL',
			request('=https://api.example.com/notes?text={{ $json.output }}'),
			'medium',
		],
		['text in a new row', row({ note: CHOSEN }), 'low'],
		['a fixed message', mail('team@example.com', { text: 'Done' }), 'low'],
	])('of %s', async (_name, Node, severity) => {
		expect(await findings(workflow('Hook > Agent > Node', { Node }))).toMatchObject([
			{ code: 'scan.ungated-path', severity },
		]);
	});

	test.each([
		['a copy', 'Hook > Agent > Chosen > Node', 'high'],
		['code', 'Hook > Agent > Code > Node', 'high'],
		['a list that is split', 'Hook > Agent > Split > Node', 'high'],
		['a row that the service hands back', 'Hook > Agent > Row > Node', 'high'],
		['a field that is set from the trigger', 'Hook > Agent > Given > Node', 'medium'],
		['that field, past a conversion', 'Hook > Agent > Given > Markdown > Node', 'medium'],
		['a merge with the trigger', 'Hook > Agent > Merge > Node, Hook > Merge#1', 'medium'],
		['a classifier', 'Hook > Classify > Node', 'low'],
		['a lookup', 'Hook > Agent > Lookup > Node', 'low'],
	])('a recipient that comes by way of %s', async (_name, wiring, severity) => {
		const given = {
			Node: mail('={{ $json.to }}'),
			Chosen: set('to', '$json.output.to'),
			Given: set('to', "$('Hook').item.json.email", true),
			Code: stock('code', { jsCode: 'return JSON.parse($input.first().json.output)' }),
			Split: stock('splitOut', { fieldToSplitOut: 'output.people' }),
			Markdown: stock('markdown', { markdown: '={{ $json.output }}' }),
			Row: row({ to: CHOSEN }),
			Classify: ai('textClassifier'),
			Lookup: stock('googleSheets'),
		};
		expect(
			(await findings(workflow(wiring, given))).find(({ node }) => node === 'Node'),
		).toMatchObject({ severity });
	});

	test("a loop's own item is not what comes back to it", async () => {
		const given = {
			Node: mail("={{ $('Loop').item.json.to }}"),
			Last: mail('={{ $json.to }}'),
			Back: set('to', "$('Agent').item.json.output"),
		};
		const found = await findings(
			workflow('Hook > Loop:1 > Agent > Node > Back > Loop > Last', given),
		);
		expect(found.map(({ node, severity }) => `${node} ${severity}`)).toEqual([
			'Node medium',
			'Last high',
		]);
	});
});

describe('a hollow gate', () => {
	const email = { kind: 'email', domains: ['example.com'] };

	test.each([
		['recipient', mail(CHOSEN), email],
		['URL', request(CHOSEN), { kind: 'url', hosts: ['example.com'] }],
		['query', query('{{ $json.output }}'), { kind: 'sql' }],
		['command', stock('executeCommand', { command: CHOSEN }), { kind: 'shell', programs: ['ls'] }],
		[
			'path',
			stock('readWriteFile', { operation: 'write', fileName: CHOSEN }),
			{ kind: 'path', roots: ['/data'] },
		],
	])('leaves a chosen %s open, until a guard covers it', async (what, Node, guard) => {
		expect(await findings(workflow('Agent > Gate > Node', { Node }))).toMatchObject([
			{
				code: 'scan.unguarded-value',
				severity: 'high',
				message: expect.stringContaining(`chooses the ${what}`),
			},
		]);
		expect(await gated(Node, { guards: [guard] })).toEqual([]);
	});

	test.each([
		['a guard with no list', { guards: [{ kind: 'email' }] }],
		[
			'a guard of another kind',
			{ guards: [{ kind: 'secrets' }, { kind: 'url', hosts: ['example.com'] }] },
		],
		['a guard on another parameter', { guards: [{ ...email, argument: 'text' }] }],
		[
			'a choice of guards, one of them empty',
			{ guards: [{ kind: 'anyOf', guards: [email, { kind: 'email' }] }] },
		],
	])('is not mended by %s', async (_name, policy) => {
		expect(await gated(mail(CHOSEN), policy)).toEqual(['unguarded-value Node']);
	});

	test('a guard of a shared policy counts', async () => {
		expect(await gated(mail(CHOSEN), { shared: [{ version: 1, guards: [email] }] })).toEqual([]);
	});

	test('an email guard does not cover a chat', async () => {
		expect(await gated(stock('telegram', { chatId: CHOSEN }), { guards: [email] })).toEqual([
			'unguarded-value Node',
		]);
	});

	test('the answers in the fields count, and a policy in a credential is not judged', async () => {
		for (const parameters of [
			{ allowRecipients: 'example.com' },
			{ policySource: 'credential' },
			{ sharedPolicy: true },
		]) {
			const Gate = ours('enforceToolCall', parameters, { typeVersion: 2 });
			expect(await scan(workflow('Agent > Gate > Node', { Gate, Node: mail(CHOSEN) }))).toEqual([]);
		}
	});

	test.each([
		[{}, ['unguarded-value Tool']],
		[{ decision: 'block' }, []],
		[{ guards: [email] }, []],
		[{ guards: [{ ...email, argument: 'value' }] }, []],
		[{ schema: { properties: { value: { enum: ['ada@example.com'] } } } }, []],
		[{ evidence: { grounded: ['value'] } }, []],
	])('a tool that is listed with %j gives %j', async (entry, expected) => {
		const Tool = stock('gmailTool', { sendTo: ASKED });
		expect(await protectedTool(Tool, { tools: [{ name: 'Tool', ...entry }] })).toEqual(expected);
	});

	test('a tool that fetches any URL runs as a read, unless a person sees it first', async () => {
		const Tool = ai('toolHttpRequest', { url: '{address}' });
		expect(await protectedTool(Tool)).toEqual(['unguarded-value Tool']);
		expect(await protectedTool(Tool, {}, 'Tool @ Protect @ Human @ Agent')).toEqual([]);
	});

	test('version 1 needs a guard on the argument that the node reads', async () => {
		const withGuard = (argument: string) => {
			const policyJson = JSON.stringify({
				version: 1,
				tools: [{ name: 'send', guards: [{ ...email, argument }] }],
			});
			const Enforce = ours('enforceToolCall', { policySource: 'json', policyJson });
			return scan(
				workflow('Agent > Enforce > Node', {
					Enforce,
					Node: mail('={{ $json.gate.call.args.to }}', { text: '' }),
				}),
			);
		};
		expect(await withGuard('to')).toEqual([]);
		expect(await withGuard('cc')).toEqual(['unguarded-value Node']);
	});

	test("is found in a workflow that is an agent's tool", async () => {
		const Tool = ai('toolWorkflow', { workflowId: '={{ $workflow.id }}' });
		expect(
			await scan(
				workflow('Tool @ Agent, Input > Gate > Node', { Tool, Node: mail('={{ $json.query }}') }),
			),
		).toEqual(['unguarded-value Node']);
	});
});

describe('names in a policy', () => {
	const Tool = stock('gmailTool', {
		sendTo: 'team@example.com',
		subject: "={{ $fromAI('subject') }}",
	});
	const fixesFor = async (...tools: object[]) =>
		(
			await findings(
				workflow('Send mail @ Protect @ Agent', {
					'Send mail': Tool,
					Protect: ours2('protectTools', { unlistedTools: 'allow', tools }),
				}),
			)
		).map(({ code, fix }) => `${code} ${fix}`);

	test('a tool goes by the name that the model sees, or by a pattern', async () => {
		expect(await fixesFor({ name: 'Send_mail' }, { name: 'Send*' })).toEqual([]);
		expect(await fixesFor({ name: 'Send mail' })).toEqual(['scan.unknown-name Write "Send_mail".']);
	});

	test('an argument must be one that the model sends', async () => {
		const guarding = (argument: string) =>
			fixesFor({ name: 'Send_mail', guards: [{ kind: 'text', argument, optional: true }] });
		expect(await guarding('subject')).toEqual([]);
		expect(await guarding('bcc')).toEqual([]);
		expect(await guarding('title')).toEqual([
			'scan.unknown-name Write one of "subject", or remove the rule.',
		]);
		expect(await guarding('subjet')).toEqual(['scan.unknown-name Write "subject".']);
	});

	test('a gate names its next node and its parameters', async () => {
		expect(await gated(Mail, { tools: [{ name: 'Old name' }] })).toEqual(['unknown-name Gate']);
		expect(
			await gated(Mail, {
				tools: [{ name: 'Node', guards: [{ kind: 'text', argument: 'body' }] }],
			}),
		).toEqual(['unknown-name Gate']);
	});

	test('the tools of an MCP server may have any name', async () => {
		expect(
			await protectedTool(ai('mcpClientTool'), {
				unlistedTools: 'block',
				tools: [{ name: 'Tool_add' }],
			}),
		).toEqual([]);
	});
});

describe('a review', () => {
	test.each([
		['', ['review-unheard Gate']],
		[', Gate:1 > If', ['review-unheard Gate']],
		[', Gate:1 > Tell', []],
		[', Gate:1 > Checkpoint > Mail', []],
	])('with the wires "%s" gives %j', async (wires, expected) => {
		const Gate = ours2('enforceToolCall', { unlistedTools: 'review' });
		expect(await scan(workflow(`Agent > Gate > Mail${wires}`, { Gate, Mail, Tell }))).toEqual(
			expected,
		);
	});

	test('of a tool reaches nobody unless something takes it', async () => {
		expect(await protectedTool(stock('gmailTool'))).toEqual(['review-unheard Protect']);
		expect(await protectedTool(stock('googleSheetsTool'))).toEqual([]);
	});
});

describe('warnings', () => {
	const sql = { guards: [{ kind: 'sql' }] };

	test("the model's text in a query, but not a number", async () => {
		const tool = (text: string) =>
			protectedTool(query(text, {}, 'postgresTool'), { ...sql, unlistedTools: 'allow' });
		expect(await tool("SELECT * FROM users WHERE name = '{{ $fromAI('name') }}'")).toEqual([
			'query-pasted Tool',
		]);
		expect(await tool("SELECT * FROM users WHERE id = {{ $fromAI('id', '', 'number') }}")).toEqual(
			[],
		);
	});

	test('Query Parameters that are text, but not a list', async () => {
		const given = (queryReplacement: string) =>
			gated(query('INSERT INTO notes VALUES ($1, $2)', { queryReplacement }));
		expect(await given('={{ $json.output.note }},{{ $json.output.amount }}')).toEqual([
			'query-parameters Node',
		]);
		expect(await given('={{ [$json.output.note, $json.output.amount] }}')).toEqual([]);
		expect(await given('={{ $now }},5')).toEqual([]);
	});

	test('a reply that is streamed past a gate', async () => {
		const chat = (responseMode: string, options = {}) =>
			scan(
				workflow('Chat > Agent > Evidence', {
					Chat: ai('chatTrigger', { options: { responseMode } }),
					Agent: ai('agent', { options }),
				}),
			);
		expect(await chat('streaming')).toEqual(['streaming Agent']);
		expect(await chat('streaming', { enableStreaming: false })).toEqual([]);
		expect(await chat('lastNode')).toEqual([]);
	});
});

test('a model that fetches a fixed host needs no gate', async () => {
	const Node = request('=https://api.example.com/search/{{ $json.output }}', 'GET');
	expect(await scan(workflow('Agent > Node', { Node }))).toEqual([]);
});

describe('a gate whose policy is a credential', () => {
	const SHARED = { policySource: 'credential' };
	const REVIEWED = 'Agent > Gate > Mail, Gate:1 > Tell > Checkpoint > Mail';
	const stale = async (Gate: object, Checkpoint: object) =>
		(await scan(workflow(REVIEWED, { Gate, Checkpoint, Mail, Tell }))).filter((one) =>
			one.startsWith('stale-policy'),
		);
	const version2 = (type: string, parameters = {}) => ours(type, parameters, { typeVersion: 2 });

	test.each([
		['version 1', ours('approvalCheckpoint', SHARED), ['stale-policy Checkpoint']],
		['version 2 without it', version2('approvalCheckpoint'), ['stale-policy Checkpoint']],
		['version 2 with it', version2('approvalCheckpoint', SHARED), []],
	])('before a checkpoint of %s', async (_, Checkpoint, expected) => {
		expect(await stale(version2('enforceToolCall', SHARED), Checkpoint)).toEqual(expected);
	});

	test('a shared policy must be checked again too', async () => {
		const [Gate, both] = [
			version2('enforceToolCall', { sharedPolicy: true }),
			{ sharedPolicy: true },
		];
		expect(await stale(Gate, version2('approvalCheckpoint', SHARED))).toHaveLength(1);
		expect(await stale(Gate, version2('approvalCheckpoint', both))).toEqual([]);
	});

	test('an inline policy asks nothing of the checkpoint', async () => {
		expect(await stale(ours2('enforceToolCall'), version2('approvalCheckpoint'))).toEqual([]);
	});
});
