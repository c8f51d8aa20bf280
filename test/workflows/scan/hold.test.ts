import { protectWorkflow } from '../../../src/workflows/protect';
import { ai, findings, ours, scan, slack, stock, workflow } from '../build';

const Tell = { ...slack('$json.gate.review.url'), type: 'n8n-nodes-base.slackTool' };
const Tool = stock('gmailTool', { sendTo: "={{ $fromAI('to') }}" });
const TOLD = 'Tell @ Protect#1';

function chat(wiring: string, { parameters = {}, responseMode = 'lastNode', version = 3 } = {}) {
	return workflow(`Chat > Agent, ${wiring}`, {
		Chat: ai('chatTrigger', { options: { responseMode } }),
		Agent: ai('agent', {}, { typeVersion: version }),
		Protect: ours('protectTools', parameters, { typeVersion: 2 }),
		Helper: ai('agentTool', {}, { typeVersion: 2.2 }),
		Tell,
		Tool,
	});
}

describe('a held tool call', () => {
	test.each([
		['', {}, ['review-unheard Protect']],
		[`, ${TOLD}`, {}, []],
		['', { tellReviewer: 'trigger' }, []],
	])('with the wires "%s" and %j gives %j', async (wires, parameters, expected) => {
		expect(await scan(chat(`Tool @ Protect @ Agent${wires}`, { parameters }))).toEqual(expected);
	});

	test('has its link reach a model if the message tool is on the agent too', async () => {
		const found = await scan(chat(`Tool @ Protect @ Agent, ${TOLD}, Tell @ Agent`));

		expect(found).toContain('review-link Tell');
	});

	test.each([
		['answerNow', 'lastNode', 2.2, undefined],
		['answerNow', 'streaming', 3, undefined],
		['wait', 'responseNodes', 3, undefined],
		['wait', 'responseNode', 3, undefined],
		['wait', 'lastNode', 3, 'Choose Answer Now'],
		['wait', 'streaming', 3, 'Choose Answer Now'],
		['wait', 'responseNode', 2.2, 'Wait needs version 3'],
		['answerNow', 'responseNodes', 3, 'Choose Wait'],
		['answerNow', 'responseNodes', 2.2, 'When Last Node Finishes'],
	])(
		'by %s in the mode %s under AI Agent %s has the advice: %s',
		async (onReview, responseMode, version, advice) => {
			const settings = { parameters: { onReview }, responseMode, version };

			const found = await findings(chat(`Tool @ Protect @ Agent, ${TOLD}`, settings));

			expect(found).toMatchObject(
				advice ? [{ code: 'scan.hold-mode', fix: expect.stringContaining(advice) }] : [],
			);
		},
	);

	test('cannot wait below a sub-agent of version 2', async () => {
		const settings = { parameters: { onReview: 'wait' }, responseMode: 'responseNode' };

		const found = await scan(chat(`Tool @ Protect @ Helper @ Agent, ${TOLD}`, settings));

		expect(found).toContain('hold-mode Protect');
	});
});

test.each([
	['lastNode', undefined],
	['responseNodes', 'wait'],
])('protect holds calls in the way that fits the mode %s', async (responseMode, onReview) => {
	const saved = JSON.parse(JSON.stringify(chat('Tool @ Agent', { responseMode })));

	await protectWorkflow(saved);
	const [{ left }] = await protectWorkflow(saved, { enforce: true });

	const { parameters } = saved.nodes.find(({ name }) => name === 'Protect Agent');
	expect(parameters.tellReviewer).toBe('trigger');
	expect(parameters.onReview).toBe(onReview);
	expect(left).toEqual([]);
});
