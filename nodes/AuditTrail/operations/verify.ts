import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { parseHead } from '../../../src/core/trail/head';
import type { Store } from '../../../src/store/store';
import { dataOf } from '../../shared/gate-field';
import { parameter } from '../../shared/parameters';

/** One item that says whether the trail is intact. A broken trail is an answer, not an error. */
export async function verify(
	context: IExecuteFunctions,
	store: Store,
): Promise<INodeExecutionData[][]> {
	const verification = await store.verify({ savedHead: savedHeadOf(context) });
	return [[{ json: dataOf(verification), pairedItem: { item: 0 } }]];
}

function savedHeadOf(context: IExecuteFunctions) {
	if (!context.getNode().parameters.savedHead) return undefined;
	const given = parameter(context, 'savedHead') ?? null;
	const head = parseHead(typeof given === 'string' ? given.trim() : JSON.stringify(given));
	if (head) return head;
	throw new Error(
		'Saved Head is no signed head. Give the "head" of an earlier check, or clear it.',
	);
}
