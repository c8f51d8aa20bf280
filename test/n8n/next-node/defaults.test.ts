// Evidence Gate 2 in everyday workflows, with nothing filled in.
import { AGENT_3, aiNode, chatMessage, webhook, workflow } from '../../support';
import { chatAgent, chatTrigger } from '../protect-tools/agents';
import { useLoop } from '../protect-tools/loop';
import { codesOf, gate2 } from './support';

const loop = useLoop(2);
const publish = (nodes, wire) =>
	loop.n8n.publish(
		workflow({ Model: loop.Model, ...nodes }, [wire, 'Model > Agent (ai_languageModel)']),
	);

test('as the last node of a chat, it checks the reply', async () => {
	const nodes = { Chat: chatTrigger(), Agent: chatAgent(AGENT_3), Gate: gate2('evidenceGate') };
	const flow = await publish(nodes, 'Chat > Agent > Gate');
	const ask = (reply) => {
		loop.model.play([reply]);
		return flow.run(chatMessage('Where is order A1001?'));
	};

	const honest = await ask('I cannot see order A1001 from here.');
	const boastful = await ask('I have refunded order A1001.');

	expect(honest.json('Gate')).toEqual([{ output: 'I cannot see order A1001 from here.' }]);
	expect(boastful.json('Gate')).toEqual([]);
	expect(boastful.json('Gate', 1).flatMap(codesOf)).toEqual([expect.stringMatching(/^claim\./)]);
});

test.each([true, false])(
	'a reply may state what the trigger brought, with checkOrigin %s',
	async (checkOrigin) => {
		const Gate = gate2('evidenceGate', { proposalSource: 'auto', checkOrigin });
		const Agent = aiNode('agent', AGENT_3, {
			promptType: 'define',
			text: '={{ $json.body.ticket }}',
		});
		const nodes = { Webhook: webhook(), Agent, Gate };
		const flow = await publish(nodes, 'Webhook > Agent > Gate');
		const ask = (reply) => {
			loop.model.play([reply]);
			return flow.run({ ticket: 'TK-90417' });
		};

		const known = await ask('Your ticket number is TK-90417.');
		const invented = await ask('Your ticket number is TK-55102.');

		expect(known.json('Gate')).toHaveLength(1);
		expect(invented.json('Gate', 1).map(codesOf)).toEqual([['value.unknown-identifier']]);
	},
);
