import { digest } from '../../../src/base/digest';
import { messageOf } from '../../../src/base/text';
import type { Holder } from '../../../src/engine/settings';
import type { Store } from '../../../src/store/store';
import { hooksOf, servicesOf } from '../engine';
import type { OriginContext } from '../origin';
import { executionState } from '../runner/state';
import { storeFor } from '../store';
import { nodeOf } from '../node';

const hooked = new WeakSet<object>();

/** n8n's own id comes of its encryption key, which a copy of the installation has too. */
export function instanceOf(context: Pick<OriginContext, 'getInstanceId'>): string {
	return digest([context.getInstanceId(), servicesOf(context).webhookWaitingBaseUrl]);
}

/** What the engine needs of n8n to hold calls. */
export function holderFor(context: OriginContext): Holder {
	return {
		instance: instanceOf(context),
		policyIsShared: nodeOf(context).parameters.policySource === 'credential' || undefined,
		onHeld: () => closeAtEnd(context),
		async closeDead(waiting) {
			const { inspectorFor } = await import('./inspect');
			const inspect = inspectorFor(context, await storeFor(context));
			for (const approval of waiting) await inspect([approval], { isRepeated: true });
		},
	};
}

/** Closes the calls that this execution leaves behind. A failed one keeps them, for n8n's Retry. */
export function closeAtEnd(context: OriginContext): void {
	const hooks = hooksOf(context);
	if (!hooks || hooked.has(hooks)) return;
	hooked.add(hooks);
	const close = async (store: Store, status: 'success' | 'canceled') => {
		const { closeCalls, ENDINGS } = await import('./inspect');
		const [executionId] = executionState(context).executions;
		const held = await store.approvals({ workflowId: context.getWorkflow().id ?? '', executionId });
		const open = held.filter(({ unfinished, progress }) => unfinished && !progress?.takenAt);
		await closeCalls(store, open, status === 'success' ? ENDINGS.unasked : ENDINGS.stopped);
	};
	hooks.addHandler('workflowExecuteAfter', async ({ status }) => {
		try {
			if (status === 'success' || status === 'canceled')
				await close(await storeFor(context), status);
		} catch (error) {
			context.logger.warn(`The calls that still wait were not closed: ${messageOf(error)}`);
		}
	});
}
