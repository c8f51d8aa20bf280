import { isObject, type JsonObject } from '../base/json/value';
import { quote } from '../base/text';
import type { Doubt, RoleValue } from '../core/action';
import { reasons } from './reasons';

/** A parameter such as `messageId` or `issueKey`, or the value of such a resource locator. */
const NAMES_AN_ID = /^(?:id|\w*[a-z](?:Id|ID|Key))(?:\.value)?$/;
/** What ends a URL's path, or climbs up it. A plain slash is part of many ids. */
const LEAVES_ITS_PLACE = /[?\\]|.#|(?:^|\/)(?:\.|%2e){1,2}(?:\/|$)/i;

/** Whether a parameter holds an id that its node may paste into a URL as it is. */
export function holdsId(
	{ role, path }: Pick<RoleValue, 'role' | 'path'>,
	parameters: JsonObject,
): boolean {
	const locator = parameters[path.split('.')[0]];
	const isLookedUp = isObject(locator) && (locator.mode === 'url' || locator.mode === 'name');
	return role === 'record' && NAMES_AN_ID.test(path) && !isLookedUp;
}

/** With the id `7/trash?`, a request that labels a message puts it in the trash. */
export function idDoubts(roles: readonly RoleValue[], parameters: JsonObject): Doubt[] {
	return roles
		.filter(
			(one) => !one.fixed && typeof one.value === 'string' && LEAVES_ITS_PLACE.test(one.value),
		)
		.filter((one) => holdsId(one, parameters))
		.map(({ path, value }) => {
			const message = `The id ${quote(value)} would change the address of the node's request.`;
			return reasons.finding('action.other-target', message, {
				path,
				feedback: 'Give the id alone.',
			});
		});
}
