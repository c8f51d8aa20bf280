import type { JsonObject } from '../base/json/value';
import { quote } from '../base/text';
import { gravest, type Action } from '../core/action';
import { isFixed, isVariable, parameterAt, plainText, suppliedPart } from './authored';
import {
	findStockNode,
	possibleOperations,
	selectOperation,
	type OperationEntry,
	type StockNode,
} from './entries';
import { guessAction } from './guess';
import { prepareOperation, type PreparedOperation } from './operation';
import { withPlaceholders } from './readers/placeholders';
import { reasons } from './reasons';
import { mapsInput } from './roles';
import { isToolkit, toolNameOf } from './tool-name';
import type { NodeProfile, SavedNode } from './types';

const INERT: Action = { effect: 'read', basis: 'node', roles: [] };

/**
 * Looks a node up, and loads the parsers that its actions need. Call it once for each node.
 * @example
 * const profile = await profileOf(node);
 * const action = profile.actionOf(resolvedParameters, item.json);
 */
export async function profileOf(node: SavedNode): Promise<NodeProfile> {
	const stock = await findStockNode(node);
	const type = stock?.type ?? '';
	const toolName = toolNameOf(node, type);
	const known = stock?.versions.includes(node.typeVersion) ?? false;
	const { operation, chosen } = selectOperation(stock?.does, node.parameters);
	const parameters = withQueriesAsExpressions(
		{ ...operation?.defaults, ...node.parameters, ...chosen },
		stock,
	);
	const saved = type === 'toolHttpRequest' ? withPlaceholders(parameters) : parameters;
	const operations = await prepareOperations(stock, { ...node, parameters: saved }, toolName);
	const effectParameters = [
		...new Set([
			...Object.keys(chosen),
			...[...operations.values()].flatMap((one) => one.decidedBy),
		]),
	];
	const deciding = effectParameters.map((path) => parameterAt(saved, path));
	// With `{{ $env.METHOD }}` both are false: no model has a say, yet only a run shows the value.
	const effectVaries = !deciding.every(isFixed);
	const effectIsFixed = !deciding.some(isVariable);
	const supplied = suppliedPart(saved);

	function interpret(values: JsonObject, input?: JsonObject, tool?: string): Action {
		if (stock && !stock.does) return INERT;
		const selected = selectOperation(stock?.does, values).operation;
		const action = (selected && operations.get(selected))?.actionOf(values, input, tool);
		if (!action) return unknownOperation(values, toolName, stock);
		return known ? action : withCaution(action, node);
	}

	const { effect, basis, verb, object, roles } = interpret(saved);
	const possible = [...operations.keys()].map((one) => one.effect);
	return {
		kind: stock?.kind ?? (node.type.endsWith('Trigger') ? 'trigger' : 'step'),
		known,
		toolName,
		isToolkit: isToolkit(type),
		parameters,
		effect: effectIsFixed ? effect : gravest([effect, 'write', ...possible])!,
		basis,
		effectParameters,
		effectIsFixed,
		verb: effectIsFixed || effect !== 'read' ? verb : undefined,
		object,
		roles,
		mapsInput: mapsInput(parameters, operation),
		actionOf(resolved, input, tool) {
			const values = { ...operation?.defaults, ...resolved };
			const action = { ...interpret(values, input ?? {}, tool), supplied: supplied(values) };
			if (input && mapsInput(values, operation)) action.supplied.$json = input;
			if (effectVaries) action.effectVaries = true;
			action.node = {
				name: node.name,
				type: node.type,
				version: node.typeVersion,
				parameters: resolved,
			};
			return action;
		},
	};
}

async function prepareOperations(stock: StockNode | undefined, node: SavedNode, toolName: string) {
	const prepared = new Map<OperationEntry, PreparedOperation>();
	if (!stock) return prepared;
	const { type, isTool } = stock;
	const subject = { type, isTool, toolName, version: node.typeVersion, saved: node.parameters };
	for (const operation of possibleOperations(stock.does, node.parameters)) {
		prepared.set(operation, await prepareOperation(operation, subject));
	}
	return prepared;
}

/** The SQL nodes resolve `{{ }}` in a query by themselves, with no `=` before it. */
function withQueriesAsExpressions(parameters: JsonObject, stock?: StockNode): JsonObject {
	for (const { roles } of possibleOperations(stock?.does, parameters)) {
		for (const path of roles?.sql ?? []) {
			const query = plainText(parameters[path]);
			if (query.includes('{{')) parameters[path] = `=${query}`;
		}
	}
	return parameters;
}

/** A community node, or an operation that the node's description does not offer. */
function unknownOperation(parameters: JsonObject, toolName: string, stock?: StockNode): Action {
	const operation = isVariable(parameters.operation) ? '' : plainText(parameters.operation);
	const guess = guessAction(operation || toolName, {});
	// A node's name is no reason to let it pass as a read.
	const isDoubtful = guess.effect === 'read' && (stock !== undefined || operation === '');
	return isDoubtful ? { effect: 'write', basis: 'none' } : guess;
}

/** A newer version may have other defaults and further parameters. */
function withCaution(action: Action, { name, typeVersion }: SavedNode): Action {
	const message = `The catalogue does not know version ${typeVersion} of the node ${quote(name)}, so it cannot be sure what the call does. Update Agent Gates, or state the tool's effect in the policy.`;
	return {
		...action,
		...(action.effect === 'read' && { effect: 'write', basis: 'none' }),
		doubts: [
			...(action.doubts ?? []),
			{ ...reasons.finding('action.unknown-version', message), about: 'effect' },
		],
	};
}
