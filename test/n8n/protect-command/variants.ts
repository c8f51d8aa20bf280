import { randomUUID } from 'node:crypto';
import { protectWorkflow } from '../../../src/workflows/protect';
import { chatModel, sharedN8n, startListener, startModel } from '../../support';

/** A scripted model and a service, and a workflow in three forms. */
export function useVariants() {
	const stage = {
		n8n: undefined,
		model: undefined,
		service: undefined,
		Model: undefined,

		/** `options` are those of `protect`. Without them, the workflow is published as it is. */
		async publish(saved: object, options?: object) {
			const copy = JSON.parse(JSON.stringify(saved));
			if (options) await protectWorkflow(copy, options);
			// One n8n holds every form, and each needs addresses of its own.
			for (const node of copy.nodes) {
				if (node.type.endsWith('.webhook')) node.parameters.path = randomUUID();
				if (node.webhookId) node.webhookId = randomUUID();
			}
			return await stage.n8n.publish(copy);
		},

		async variantsOf(saved: object) {
			const [plain, logging, enforcing] = await Promise.all(
				[undefined, {}, { enforce: true }].map((options) => stage.publish(saved, options)),
			);
			return { plain, logging, enforcing };
		},

		/** What the service got since it was last asked. */
		received: () =>
			stage.service.requests
				.splice(0)
				.map(({ method, path, text }) => `${method} ${path} ${text}`.trim()),

		async run(flow, input: unknown, script: unknown) {
			stage.model.play(script);
			const execution = await flow.run(input);
			expect(execution.error).toBeUndefined();
			return { execution, received: stage.received() };
		},
	};
	beforeAll(async () => {
		[stage.n8n, stage.model, stage.service] = await Promise.all([
			sharedN8n(),
			startModel(),
			startListener(),
		]);
		stage.Model = await chatModel(stage.n8n, stage.model);
	});
	afterAll(() => Promise.all([stage.model?.stop(), stage.service?.stop()]));
	return stage;
}
