import { own, type JsonObject, type JsonValue } from '../base/json/value';
import type { Effect, Role, RoleValue } from '../core/action';
import { isVariable, plainText } from './authored';
import type { ReaderName } from './readers';
import type { ResultName } from './results';
import type { NodeKind, SavedNode } from './types';

/** What data/nodes.json says of one operation. scripts/catalogue.js writes that file. */
export interface OperationEntry {
	effect: Effect;
	verb?: string;
	object?: string;
	/** The code that reads its parameters, where they decide what it does. */
	reader?: ReaderName;
	dialect?: RoleValue['dialect'];
	result?: ResultName;
	/** An option that changes the effect or the verb, when it has one of `values`. */
	cases?: Array<{ path: string; values: JsonValue[]; effect?: Effect; verb?: string }>;
	defaults?: JsonObject;
	/** It takes its values from the input item, whatever its parameters say. */
	mapsInput?: boolean;
	/** The paths of each role's parameters. `email` stands for recipients that are email addresses. */
	roles?: Partial<Record<Role | 'email', string[]>>;
}

/** A parameter that selects what the node does, such as `resource` or `operation`. */
interface Fork {
	parameter: string;
	default: string;
	choices: Record<string, Fork | OperationEntry>;
}

export interface VersionEntry {
	versions: number[];
	kind: NodeKind;
	/** A node without it does nothing outside the workflow. */
	does?: Fork | OperationEntry;
}

export interface StockNode extends VersionEntry {
	/** Without its package, and without the `Tool` that n8n adds to make a tool of a node. */
	type: string;
	isTool: boolean;
}

let table: Promise<Map<string, VersionEntry[]>> | undefined;

/** The entry of a node's version or, failing that, of the nearest one. */
export async function findStockNode(node: SavedNode): Promise<StockNode | undefined> {
	table ??= import('./data/nodes.json').then(
		({ default: types }) =>
			new Map(Object.entries(types as unknown as Record<string, VersionEntry[]>)),
	);
	const types = await table;
	const full = types.has(node.type) ? node.type : node.type.replace(/Tool$/, '');
	const distance = ({ versions }: VersionEntry) =>
		Math.min(...versions.map((version) => Math.abs(version - node.typeVersion)));
	const entry = types.get(full)?.toSorted((one, other) => distance(one) - distance(other))[0];
	const isTool = /Tool$|\.tool[A-Z]/.test(node.type);
	return entry && { ...entry, type: full.slice(full.lastIndexOf('.') + 1), isTool };
}

export interface Selection {
	/** Undefined if a selecting parameter has a value that the node does not offer. */
	operation?: OperationEntry;
	/** The value of each selecting parameter on the way. */
	chosen: JsonObject;
}

export function selectOperation(does: VersionEntry['does'], parameters: JsonObject): Selection {
	const chosen: JsonObject = {};
	let at = does;
	while (at && 'choices' in at) {
		const value = (chosen[at.parameter] = own(parameters, at.parameter) ?? at.default);
		const choice = plainText(value);
		at = Object.hasOwn(at.choices, choice) ? at.choices[choice] : undefined;
	}
	return { operation: at, chosen };
}

/** Every operation that saved parameters can come to select. */
export function possibleOperations(
	does: VersionEntry['does'],
	saved: JsonObject,
): OperationEntry[] {
	if (!does || !('choices' in does)) return does ? [does] : [];
	const value = own(saved, does.parameter) ?? does.default;
	return Object.entries(does.choices)
		.filter(([choice]) => isVariable(value) || choice === plainText(value))
		.flatMap(([, next]) => possibleOperations(next, saved));
}
