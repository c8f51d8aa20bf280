import type { IExecuteFunctions } from 'n8n-workflow';
import { clip, messageOf, quote } from '../../../src/base/text';
import { runFailed } from '../../../src/core/evidence/outcome';
import { NO_RULES } from '../../../src/core/policy/policy';
import type { Review } from '../../../src/engine/approval/review';
import { resultOf } from '../../../src/engine/outcome';
import { dataOf, gateField } from '../../shared/gate-field';
import { ToolConnection } from '../connection';
import { argumentNames, argumentsSchema } from '../tool';
import { atSite } from './site';
import type { Hold } from './state';

const MAX_CAUSE_LENGTH = 300;

/**
 * Runs the tools at the Reviewer input, which read the link from `$json.gate`. No agent is at work
 * in this run, so no other tool can see that item. Answers why nobody was told, if all of them fail.
 */
export async function tellReviewer(
	context: IExecuteFunctions,
	{ site }: Hold,
	{ callId, offer, progress }: Review,
): Promise<string | undefined> {
	const url = progress.terms?.sentLink ?? '';
	const gate = gateField(offer.gate, callId, offer.decision, offer);
	gate.review = { url, allowedDecisions: offer.allowedDecisions };
	const [first] = site.items;
	const items = [{ ...first, json: { ...first.json, gate: dataOf(gate) } }];

	return await atSite(context, { items, source: site.source }, async () => {
		const faults = [];
		for (const messenger of await ToolConnection.all(context, 'reviewer')) {
			faults.push(await send(messenger, `${gate.summary}\n${url}`));
		}
		return faults.every(Boolean)
			? `The reviewer could not be told. ${faults.join(' ')}`
			: undefined;
	});
}

/** A field that is left for a model to fill in gets the whole message. */
async function send(messenger: ToolConnection, message: string): Promise<string | undefined> {
	const { tool, node } = messenger;
	const names = argumentNames(argumentsSchema(tool));
	const args = Object.fromEntries(names.map((name) => [name, message]));
	const failure = (cause: string) => `${quote(node.name)} failed: ${clip(cause, MAX_CAUSE_LENGTH)}`;
	try {
		const result = resultOf((await messenger.call(args, [], true)).result);
		const run = {
			tool: tool.name,
			args,
			result,
			action: { effect: 'write', basis: 'node' },
		} as const;
		return runFailed(run, NO_RULES) ? failure(String(result)) : undefined;
	} catch (error) {
		return failure(messageOf(error));
	}
}
