import { isObject, own, type JsonObject, type JsonValue } from '../base/json/value';
import { normalize, quote } from '../base/text';
import { listOf, objectOf, parameterText } from './values';

export const MAX_EXPORT_DEPTH = 256;

export interface Wire {
	from: WorkflowNode;
	/** The indexes of the output that it leaves, and of the input that it enters. */
	output: number;
	input: number;
	to: WorkflowNode;
}

export interface WorkflowNode {
	name: string;
	type: string;
	typeVersion: number;
	parameters: JsonObject;
	credentialTypes: string[];
	disabled: boolean;
	pinned: boolean;
	hasErrorOutput: boolean;
	/** Its main connections, going out and coming in. */
	wires: Wire[];
	inputs: Wire[];
	/** The sub-nodes that are attached to it: all of them, and the tools. */
	parts: WorkflowNode[];
	tools: WorkflowNode[];
	/** The tools at the Reviewer input of Protect Tools, which no model can call. */
	messengers: WorkflowNode[];
	hasLanguageModel: boolean;
	/** The nodes that it is attached to. */
	parents: WorkflowNode[];
	/** Where it stands in the export, as keys joined by `/`. */
	pointer: string;
}

export interface Workflow {
	id?: string;
	name: string;
	nodes: Map<string, WorkflowNode>;
	settings: JsonObject;
}

/** A workflow as the export holds it, and where. */
export interface SavedWorkflow {
	saved: JsonObject;
	pointer: string;
}

/** Whether it is attached to another node, as a tool is to its agent, and not wired to one. */
export function isAttached({ parents }: WorkflowNode): boolean {
	return parents.length > 0;
}

export class ExportError extends Error {}

/** Where n8n's API and its templates put workflows. */
const WRAPPERS = ['data', 'workflow', 'workflows'];

/** The workflows in an export from n8n's editor, command line or API. None in other JSON. */
export function savedWorkflowsIn(value: JsonValue | undefined, pointer = ''): SavedWorkflow[] {
	if (Array.isArray(value))
		return value.flatMap((one, at) => savedWorkflowsIn(one, `${pointer}/${at}`));
	if (!isObject(value)) return [];
	if (isWorkflow(value)) return [{ saved: value, pointer }];
	return WRAPPERS.flatMap((key) => savedWorkflowsIn(value[key], `${pointer}/${key}`));
}

/** As `savedWorkflowsIn`, read. What runs is the published version, which the API gives too. */
export function workflowsIn(value: JsonValue | undefined): Workflow[] {
	return savedWorkflowsIn(value).flatMap(({ saved, pointer }) => {
		const draft = readWorkflow(saved, pointer);
		const { activeVersion: published, versionId, id } = saved;
		if (!isObject(published) || published.versionId === versionId) return [draft];
		const name = `${draft.name} (published)`;
		return [draft, readWorkflow({ ...published, id, name }, `${pointer}/activeVersion`)];
	});
}

/** Other JSON has `nodes` too, such as the manifest of a package of nodes. */
function isWorkflow({ nodes, connections }: JsonObject): boolean {
	if (connections !== undefined) return nodes !== undefined;
	return Array.isArray(nodes) && nodes.some((node) => isObject(node) && 'typeVersion' in node);
}

export function readWorkflow(saved: JsonObject, pointer = ''): Workflow {
	const name = parameterText(saved.name) || 'Unnamed workflow';
	const refuse = (fault: string) =>
		new ExportError(`The workflow ${quote(name)} ${fault}. Export it again from n8n.`);
	if (!Array.isArray(saved.nodes) || !isObject(saved.connections))
		throw refuse('lacks its list of nodes or its connections');
	const nodes = new Map<string, WorkflowNode>();
	for (const [index, entry] of saved.nodes.entries()) {
		const node = readNode(objectOf(entry), objectOf(saved.pinData), `${pointer}/nodes/${index}`);
		if (!node.name || !node.type) throw refuse(`has no name or type for node ${index + 1}`);
		if (nodes.has(node.name)) throw refuse(`has two nodes named ${quote(node.name)}`);
		nodes.set(node.name, node);
	}
	const misspelt = nameWithOtherAccents(saved.connections, nodes);
	if (misspelt) throw refuse(`encodes the accents of the name ${quote(misspelt)} in two ways`);
	for (const node of nodes.values())
		connect(node, objectOf(own(saved.connections, node.name)), nodes);
	return {
		id: parameterText(saved.id) || undefined,
		name,
		nodes,
		settings: objectOf(saved.settings),
	};
}

function readNode(saved: JsonObject, pinData: JsonObject, pointer: string): WorkflowNode {
	const name = parameterText(saved.name);
	return {
		name,
		type: parameterText(saved.type),
		typeVersion: Number(parameterText(saved.typeVersion) || 1),
		parameters: objectOf(saved.parameters),
		credentialTypes: Object.keys(objectOf(saved.credentials)),
		disabled: saved.disabled === true,
		pinned: Boolean(own(pinData, name)),
		hasErrorOutput: saved.onError === 'continueErrorOutput',
		wires: [],
		inputs: [],
		parts: [],
		tools: [],
		messengers: [],
		hasLanguageModel: false,
		parents: [],
		pointer,
	};
}

/** A node's name that a connection spells with other code points. The two look alike, and do not join. */
function nameWithOtherAccents(connections: JsonObject, nodes: Workflow['nodes']) {
	const composed = new Set([...nodes.keys()].map((name) => normalize(name, 'NFC')));
	const targets = Object.values(connections)
		.flatMap((kinds) => Object.values(objectOf(kinds)))
		.flatMap(listOf)
		.flatMap(listOf)
		.map((target) => parameterText(objectOf(target).node));
	return [...Object.keys(connections), ...targets].find(
		(name) => !nodes.has(name) && composed.has(normalize(name, 'NFC')),
	);
}

/** n8n ignores a connection to a node that is gone, and so does this. */
function connect(from: WorkflowNode, connections: JsonObject, nodes: Workflow['nodes']): void {
	for (const [kind, outputs] of Object.entries(connections)) {
		listOf(outputs).forEach((targets, output) => {
			for (const target of listOf(targets)) {
				const to = nodes.get(parameterText(objectOf(target).node));
				if (!to) continue;
				if (kind === 'main') {
					const wire = { from, output, to, input: Number(objectOf(target).index ?? 0) };
					from.wires.push(wire);
					to.inputs.push(wire);
					continue;
				}
				from.parents.push(to);
				to.parts.push(from);
				const tellsReviewer = to.type.endsWith('.protectTools') && objectOf(target).index === 1;
				if (kind === 'ai_tool') (tellsReviewer ? to.messengers : to.tools).push(from);
				if (kind === 'ai_languageModel') to.hasLanguageModel = true;
			}
		});
	}
}
