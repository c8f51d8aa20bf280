import type { Finding } from '../../base/finding';
import type { JsonObject } from '../../base/json/value';
import { messageOf } from '../../base/text';
import type { Action } from '../../core/action';
import { decodeByAll } from '../layers';
import { loadPolicy } from '../load-policy';
import type { EditContext } from './edit';
import { reasons } from './reasons';
import type { Review } from './review';

/**
 * What an offered call does with these arguments. Where a node's parameters told that, an edit is
 * refused unless they are resolved again, since role guards would otherwise check nothing.
 */
export async function editedAction(
	review: Review,
	args: JsonObject,
	resolve: EditContext['resolve'],
): Promise<{ action?: Action; refusal?: Finding }> {
	const { offer, progress } = review;
	if (args === offer.decision.call.args) return { action: offer.action };
	if (args === progress.amendment?.call.args) return { action: progress.amendment.action };

	const refused = (message: string) => ({ refusal: reasons.finding('approval.unfit', message) });
	const { deciding } = await loadPolicy(offer.policy);
	const decoded = decodeByAll({ ...offer.decision.call, args }, deciding).args;
	try {
		const action = await resolve?.(review, decoded);
		if (action || !offer.action?.node) return { action };
		return refused(
			'What the tool would do cannot be told from here. Edit it through its review link.',
		);
	} catch (error) {
		return refused(`The tool cannot take these arguments. ${messageOf(error)}`);
	}
}
