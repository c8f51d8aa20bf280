import { chatMessage, linkIn, review, sharedN8n, startStage } from '../../support';

/** Publishes an example for the tests of one file, and gives each test a clean stage. */
export function useExample(name) {
	const example = {
		stage: undefined,
		flow: undefined,
		/** Sends a chat message, which the scripted model answers with `replies`. */
		async chat(replies, message = chatMessage('Please help.')) {
			example.stage.model.play(replies);
			const execution = await example.flow.run(message);
			expect(execution.error).toBeUndefined();
			return execution;
		},
		/** Decides the call that the first Slack message offers, and gives the ended execution. */
		async decide(waiting, decision, fields?) {
			await review(linkIn(example.stage.slack.messages[0]), [decision], fields);
			return await (await sharedN8n()).execution(waiting.id, ['success', 'error']);
		},
		/** The text of every alert, on Slack and by email. */
		alerts() {
			const { slack, smtp } = example.stage;
			return {
				slack: slack.messages.map(({ text }) => text),
				email: smtp.messages.map(({ text }) => text.trim()),
			};
		},
	};
	beforeAll(async () => {
		example.stage = await startStage(await sharedN8n());
		example.flow = await example.stage.publish(name);
	});
	beforeEach(() => example.stage.reset());
	afterAll(() => example.stage?.stop());
	return example;
}

export const NO_ALERTS = { slack: [], email: [] };

/** All that the person in the chat hears of a stopped call. */
export const DECLINED = { output: 'I am not able to do that. I have told a colleague.' };

/** The alerts that a stopped item should cause. */
export const alertsFor = ({ gate }) => ({ slack: [gate.summary], email: [gate.summary] });

export const codesOf = ({ gate }) => gate.reasons.map(({ code }) => code);

/** Text that a template, a shell or `String.replace` would change if it got the chance. */
export const AWKWARD_TEXT = '={{ 6 * 7 }} {{ $env }} $& $\' $` $$ $1 ${x} %20 "q" \\n <b>é😀</b>';
