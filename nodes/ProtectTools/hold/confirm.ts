import type { IExecuteFunctions } from 'n8n-workflow';
import type { Finding } from '../../../src/base/finding';
import { messageOf, quote } from '../../../src/base/text';
import type { Ruling } from '../../../src/engine/approval/ruling';
import { reasons } from '../../shared/actions/reasons';
import { actionAt } from '../../shared/review/tool-calls';
import { ToolConnection } from '../connection';
import { argumentsSchema, parseToolArguments } from '../tool';
import { atSite } from './site';
import type { Hold } from './state';

/** Why an approved call must not run: its tool would not do what was checked and shown. */
export async function changeIn(
	context: IExecuteFunctions,
	{ site, fingerprint }: Hold,
	{ call, offer, progress: { amendment } }: Ruling,
): Promise<Finding | undefined> {
	const changed = (how: string) => reasons.finding('action.changed', `${quote(site.node)} ${how}`);
	try {
		const { tool } =
			(await atSite(context, site, () => ToolConnection.named(context, site.tool))) ?? {};
		if (!tool) return changed(`no longer offers the tool ${quote(site.tool)}.`);
		const parsed = amendment && (await parseToolArguments(argumentsSchema(tool), call.args));
		if (parsed && 'finding' in parsed) return parsed.finding;

		const action = await actionAt(context, site, call.args, offer.action);
		if (action?.fingerprint === (amendment ? amendment.action?.fingerprint : fingerprint)) return;
		return changed(
			"would no longer do what was approved, since an expression in it gives another value. Read only $fromAI(), $json and $('Node').item there.",
		);
	} catch (error) {
		const message = `${quote(site.node)} cannot be prepared for the call: ${messageOf(error)}`;
		return reasons.finding('action.unresolved', message);
	}
}
