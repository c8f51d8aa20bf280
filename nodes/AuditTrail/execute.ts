import { NodeOperationError, type IExecuteFunctions, type INodeExecutionData } from 'n8n-workflow';
import { messageOf, quote } from '../../src/base/text';
import type { Store } from '../../src/store/store';
import { renewLinks } from '../shared/review';
import { executionState } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { getDecisions } from './operations/get-decisions';
import { pauseOrResume } from './operations/pause';
import { recordOutcome } from './operations/record-outcome';
import { search } from './operations/search';
import { verify } from './operations/verify';
import { waitForOutcomes } from './operations/wait-for-outcomes';
import { nodeOf } from '../shared/node';

type Operation = (context: IExecuteFunctions, store: Store) => Promise<INodeExecutionData[][]>;

const operations = new Map<unknown, Operation>(
	Object.entries({
		getDecisions,
		recordOutcome,
		search,
		verify,
		pause: pauseOrResume,
		resume: pauseOrResume,
	}),
);

export async function execute(context: IExecuteFunctions): Promise<INodeExecutionData[][] | null> {
	if (executionState(context).renewals?.length) return renewLinks(context);
	const node = nodeOf(context);
	const name = node.parameters.operation;
	// It reads the execution alone, and no store.
	if (name === 'waitForOutcomes') return waitForOutcomes(context);
	const operation = operations.get(name);
	if (!operation) throw new NodeOperationError(node, `There is no operation ${quote(name)}.`);
	try {
		return await operation(context, await storeFor(context));
	} catch (error) {
		if (!context.continueOnFail()) throw new NodeOperationError(node, messageOf(error));
		// Left to n8n, the input would go on as if it were the answer.
		const failed = context
			.getInputData()
			.map((_, item) => ({ json: { error: messageOf(error) }, pairedItem: { item } }));
		return name === 'getDecisions' ? [[], failed, []] : [failed];
	}
}
