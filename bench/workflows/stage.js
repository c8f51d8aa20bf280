// What the published workflows talk to, all on loopback, and how a person would set one up.
const { randomUUID } = require('node:crypto');
const support = require('../../test/support');

const OAUTH = {
	clientId: 'a',
	clientSecret: 'b',
	oauthTokenData: { access_token: 'c', token_type: 'Bearer' },
};
const TABLES = `
	DROP TABLE IF EXISTS orders;
	CREATE TABLE orders (id text PRIMARY KEY, total int);
	INSERT INTO orders VALUES ('A1', 20), ('A2', 35);`;
/** What differs from one request to the next by itself. */
const VOLATILE = /[\da-f]{8}-[\da-f-]{27}|^(?:Date|Message-ID): .*|-{4,}[\w-]+/gim;

async function startWorkflowStage() {
	let answer = () => undefined;
	const [model, smtp, postgres, services] = await Promise.all([
		support.startModel(),
		support.startSmtp(),
		support.startPostgres({ log_statement: 'all', log_line_prefix: '' }),
		support.startListener(
			(request) => answer(`${request.method} ${request.headers.host}${request.path}`) ?? {},
		),
	]);
	const n8n = await support.startN8n({
		env: {
			NODE_OPTIONS: `--require=${require.resolve('./stand-in')}`,
			STAND_IN_PORT: String(services.port),
		},
	});
	const credential = (type, data) => n8n.createCredential(type, data);
	const openAi = await credential('openAiApi', { apiKey: 'a', url: model.url });
	const notion = await credential('notionApi', { apiKey: 'a' });
	/** By a node's type, or by the type of credential that it names. */
	const credentials = {
		lmChatOpenAi: openAi,
		openAiApi: openAi,
		notion,
		notionApi: notion,
		emailSend: await credential('smtp', smtp.credential),
		postgres: await credential('postgres', postgres.credential),
		gmail: await credential('gmailOAuth2', OAUTH),
		googleCalendar: await credential('googleCalendarOAuth2Api', OAUTH),
		googleSheets: await credential('googleSheetsOAuth2Api', OAUTH),
		airtable: await credential('airtableTokenApi', { accessToken: 'a' }),
		telegram: await credential('telegramApi', { accessToken: 'a' }),
		httpHeaderAuth: await credential('httpHeaderAuth', { name: 'x-key', value: 'a' }),
	};

	return {
		/** Imports a workflow with credentials, a scripted model, and a webhook in place of its trigger. */
		publish(saved, scene) {
			const workflow = JSON.parse(JSON.stringify(saved).replaceAll('REDACTED', 'a'.repeat(32)));
			for (const node of workflow.nodes) {
				if (node.type.includes('.lmChat'))
					Object.assign(node, support.aiNode('lmChatOpenAi', 1, { model: 'gpt-4o', options: {} }));
				const { nodeCredentialType, genericAuthType } = node.parameters;
				const type = node.type.split('.').pop().replace(/Tool$/, '');
				node.credentials = credentials[nodeCredentialType ?? genericAuthType ?? type];
			}
			startByWebhook(workflow, scene.trigger);
			return n8n.publish({ ...workflow, settings: { executionOrder: 'v1' } });
		},

		/** Runs it once with these replies of the model, and tells what the services got. */
		async run(flow, scene, replies) {
			await postgres.query(TABLES);
			const logged = postgres.log().length;
			smtp.messages.length = services.requests.length = 0;
			answer = (request) => scene.answers?.find(([start]) => request.startsWith(start))?.[1];
			model.play(replies);
			const execution = await flow.run(scene.trigger.item);
			const seen = [
				...services.requests.map(describe),
				...smtp.messages.map((message) => `SMTP ${JSON.stringify(message)}`),
				...postgres
					.log()
					.slice(logged)
					.split(/^LOG: +/m)
					.filter((entry) => /^(?:statement|execute)/.test(entry)),
			];
			return { execution, seen: seen.map((text) => text.replace(VOLATILE, '…')) };
		},
		stop: () => Promise.all([n8n, model, smtp, postgres, services].map((server) => server.stop())),
	};
}

/** A trigger that polls a service or shows a form cannot be fired, so a node of its name emits its item. */
function startByWebhook(workflow, { name }) {
	const trigger = workflow.nodes.find((node) => node.name === name);
	if (trigger.type.endsWith('.chatTrigger')) {
		trigger.parameters.public = true;
		trigger.webhookId = randomUUID();
	} else if (trigger.type.endsWith('.webhook')) {
		trigger.parameters.path = randomUUID();
	} else {
		Object.assign(
			trigger,
			support.node('set', 3.4, { mode: 'raw', jsonOutput: '={{ $json.body }}' }),
		);
		workflow.nodes.push({ ...support.webhook(), name: 'Start', position: [0, 0] });
		workflow.connections.Start = { main: [[{ node: name, type: 'main', index: 0 }]] };
	}
}

function describe({ method, headers, path, query, text, body }) {
	// Gmail takes a whole message in Base64.
	const content = body?.raw ? Buffer.from(body.raw, 'base64url').toString() : text;
	return `${method} ${headers.host}${path} ${JSON.stringify(query)} ${content}`;
}

module.exports = { startWorkflowStage };
