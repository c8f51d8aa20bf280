import type { JsonObject } from '../base/json/value';
import type { Action } from '../core/action';
import { parameterAt } from './authored';
import type { OperationEntry } from './entries';
import { guessAction } from './guess';
import { idDoubts } from './ids';
import { loadReader } from './readers';
import type { ReadNode } from './readers/reader';
import { RESULTS } from './results';
import { rolePicker } from './roles';

export interface PreparedOperation {
	/** The paths of the parameters that its effect follows from. */
	decidedBy: string[];
	/** Without `input`, the parameters are the saved ones. */
	actionOf(parameters: JsonObject, input?: JsonObject, tool?: string): Action;
}

/** Does once for a node all that does not depend on the item. */
export async function prepareOperation(
	operation: OperationEntry,
	node: Omit<ReadNode, 'operation'>,
): Promise<PreparedOperation> {
	const { effect, object, result, cases = [] } = operation;
	const reader = operation.reader && (await loadReader(operation.reader, { ...node, operation }));
	const pickRoles = operation.roles && rolePicker(operation, node.saved);
	const usual: Action = { effect, basis: 'node', verb: operation.verb, object };
	if (result) usual.result = RESULTS[result];
	const named = node.isTool ? guessAction(node.toolName, {}) : undefined;

	return {
		decidedBy: [
			...(reader?.decidedBy ?? []),
			...cases.flatMap((one) => (one.effect ? one.path : [])),
		],
		actionOf(given, input, tool) {
			const parameters = (input && reader?.complete?.(given, input)) ?? given;
			const action = { ...usual, ...reader?.read(parameters, input, tool) };
			for (const { path, values, ...changes } of cases) {
				if (values.includes(parameterAt(parameters, path) ?? null)) Object.assign(action, changes);
			}
			if (pickRoles) action.roles = pickRoles(parameters, input);
			const doubts = input && action.roles ? idDoubts(action.roles, parameters) : [];
			if (doubts.length > 0) action.doubts = [...(action.doubts ?? []), ...doubts];
			if (action.effect === 'read') action.verb = 'get';
			else if (operation.reader === 'http' && named?.effect !== 'read') {
				// A method does not say what is sent, and the tool's name may.
				action.verb ??= named?.verb;
				action.object ??= named?.object;
			}
			return action;
		},
	};
}
