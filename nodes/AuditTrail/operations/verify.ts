import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { parseJson } from '../../../src/base/json/parse';
import { isHead } from '../../../src/core/trail/head';
import type { Store } from '../../../src/store/store';
import { dataOf } from '../../shared/gate-field';
import { parameter } from '../../shared/parameters';
import { nodeOf } from '../../shared/node';

/** One item that says whether the trail is intact. A broken trail is an answer, not an error. */
export async function verify(
	context: IExecuteFunctions,
	store: Store,
): Promise<INodeExecutionData[][]> {
	const verification = await store.verify({ savedHead: savedHeadOf(context) });
	return [[{ json: dataOf(verification), pairedItem: { item: 0 } }]];
}

function savedHeadOf(context: IExecuteFunctions) {
	if (!nodeOf(context).parameters.savedHead) return undefined;
	const given = parameter(context, 'savedHead') ?? null;
	const parsed = typeof given === 'string' ? parseJson(given.trim()) : { value: given };
	if ('value' in parsed && isHead(parsed.value)) return parsed.value;
	const cause = 'problem' in parsed ? `: ${parsed.detail}` : '';
	throw new Error(
		`Saved Head is no signed head${cause}. Give the "head" of an earlier check, or clear it.`,
	);
}
