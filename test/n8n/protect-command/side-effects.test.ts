import { aiNode, code, IS_N8N_1, node, post, review, workflow } from '../../support';
import { useVariants } from './variants';

const stage = useVariants();
const Chain = aiNode('chainLlm', 1.7, { promptType: 'define', text: '={{ $json.say }}' });
/** The model says what its item tells it to. */
const echo = ({ messages }) => messages.at(-1).content;
const items = (...texts: string[]) => texts.map((say, id) => ({ id, say }));
const flowOf = (nodes: object, ...wires: string[]) =>
	workflow({ Chain, Model: stage.Model, ...nodes }, ['Model > Chain (ai_languageModel)', ...wires]);
const put = (body = '={{ JSON.stringify({ id: $("Items").item.json.id }) }}') =>
	post(`=${stage.service.url}/orders/{{ $json.text }}`, body);

// In n8n 1 this workflow fails without the gates too.
(IS_N8N_1 ? test.skip : test)(
	'expressions, linked items, files and the order of branches are as without the gates',
	async () => {
		const reads = [
			'$json',
			"$('Items').item.json.id",
			"$('Chain').first().json.text",
			'$node["Chain"].json.text',
			'$input.all().length',
			'$input.last().json.text',
			'$itemIndex',
			'$binary.data.fileName',
		];
		const nodes = {
			Attach: code(`return $input.all().map(({ json }, item) => ({
			json, pairedItem: { item }, binary: { data: { data: btoa(json.text), fileName: json.text, mimeType: 'text/plain' } },
		}))`),
			Put: put(`={{ JSON.stringify([${reads.join(', ')}]) }}`),
			Later: post(
				`${stage.service.url}/later`,
				`={{ JSON.stringify([$json, $('Chain').item.json.text, $('Items').item.json.id]) }}`,
			),
			Upload: node('httpRequest', 4.2, {
				method: 'POST',
				url: `${stage.service.url}/files`,
				sendBody: true,
				contentType: 'binaryData',
				inputDataFieldName: 'data',
			}),
		};
		const flows = await stage.variantsOf(
			flowOf(nodes, 'Items > Chain > Attach > Upload', 'Attach > Put > Later'),
		);
		const sorted = async (flow) => {
			const { received } = await stage.run(flow, items('A1', 'A2'), echo);
			// A node sends its requests at once.
			return [0, 2, 4].flatMap((at) => received.slice(at, at + 2).sort());
		};

		const plain = await sorted(flows.plain);

		expect(plain).toEqual([
			'POST /orders/A1 [{"text":"A1"},0,"A1","A1",2,"A2",0,"A1"]',
			'POST /orders/A2 [{"text":"A2"},1,"A1","A2",2,"A2",1,"A2"]',
			'POST /later [{"ok":true},"A1",0]',
			'POST /later [{"ok":true},"A2",1]',
			'POST /files A1',
			'POST /files A2',
		]);
		expect(await sorted(flows.logging)).toEqual(plain);
		expect(await sorted(flows.enforcing)).toEqual(plain);
	},
);

test('a loop goes on after a blocked item, and ends once', async () => {
	const nodes = {
		Loop: node('splitInBatches', 3),
		Put: put(),
		Done: post(`${stage.service.url}/done`, '{}'),
	};
	Object.assign(nodes.Done, { executeOnce: true });
	const saved = flowOf(nodes, 'Items > Loop:1 > Chain > Put > Loop > Done');

	const { received } = await stage.run(
		await stage.publish(saved, { enforce: true }),
		items('A1', '../users/1', 'A3'),
		echo,
	);

	expect(received).toEqual([
		'POST /orders/A1 {"id":0}',
		'POST /orders/A3 {"id":2}',
		'POST /done {}',
	]);
});

test('a URL that the model chooses waits, and once approved runs with its own linked item', async () => {
	const Send = post('={{ $json.text }}', '={{ JSON.stringify({ id: $("Items").item.json.id }) }}');
	const flow = await stage.publish(flowOf({ Send }, 'Items > Chain > Send'), { enforce: true });

	const { execution, received } = await stage.run(
		flow,
		items(`${stage.service.url}/bad`, `${stage.service.url}/good`),
		echo,
	);
	expect([execution.status, received]).toEqual(['waiting', []]);
	await review(execution.json('Check Send', 1)[0].gate.review.url, ['reject', 'approve']);

	expect((await stage.n8n.execution(execution.id, ['success', 'error'])).status).toBe('success');
	expect(stage.received()).toEqual(['POST /good {"id":1}']);
});
