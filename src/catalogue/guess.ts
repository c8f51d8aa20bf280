import { LRUCache } from 'lru-cache';
import type { JsonObject } from '../base/json/value';
import type { Action } from '../core/action';
import { effectInArguments, likelyRolesIn, tellingArguments } from './guess-arguments';
import { isGeneralVerb, readName } from './guess-name';

const MAX_NAME_LENGTH = 200;

const byName = new LRUCache<string, Action>({ max: 1024, memoMethod: readName });

/**
 * The action of a tool that is known only by its name and its arguments. Its `basis` says so.
 * @example
 * guessAction('delete_user', { id: 7 }); // { effect: 'destructive', basis: 'name', verb: 'delete', … }
 */
export function guessAction(tool: string, args: JsonObject): Action {
	const action = { ...byName.memo(tool.slice(0, MAX_NAME_LENGTH)) };
	const telling = tellingArguments(args);
	if (telling.length === 0) return action;
	const likelyRoles = likelyRolesIn(telling);
	if (likelyRoles.length > 0) action.likelyRoles = likelyRoles;
	const shown = effectInArguments(telling);
	// The model writes the arguments, so they never soften what a name such as `send_email` says.
	const isGeneral = action.verb === undefined || isGeneralVerb(action.verb);
	const overrules =
		shown && shown.effect !== action.effect && (isGeneral || action.effect === 'read');
	return overrules ? { ...action, ...shown, basis: 'arguments', effectVaries: true } : action;
}
