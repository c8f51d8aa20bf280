import { isObject, own, type JsonObject, type JsonValue } from '../../base/json/value';
import { quote } from '../../base/text';

export interface Wire {
	/** The index of the output that it leaves. */
	output: number;
	to: WorkflowNode;
}

export interface WorkflowNode {
	name: string;
	/** The type without its package, such as `httpRequest`. */
	type: string;
	vendor: 'n8n' | 'gates' | 'other';
	version: number;
	parameters: JsonObject;
	credentialTypes: string[];
	disabled: boolean;
	pinned: boolean;
	hasErrorOutput: boolean;
	/** Its main connections. */
	wires: Wire[];
	hasInput: boolean;
	/** The sub-nodes that are attached to it, and the nodes that it is attached to. */
	tools: WorkflowNode[];
	hasLanguageModel: boolean;
	parents: WorkflowNode[];
	/** Where it stands in the export, as keys joined by `/`. */
	pointer: string;
}

export interface Workflow {
	id?: string;
	name: string;
	nodes: Map<string, WorkflowNode>;
}

export class ExportError extends Error {}

const VENDORS = new Map<string, WorkflowNode['vendor']>([
	['n8n-nodes-base', 'n8n'],
	['@n8n/n8n-nodes-langchain', 'n8n'],
	['n8n-nodes-agent-gates', 'gates'],
	// What `n8n-node dev` and the custom folder call any package.
	['CUSTOM', 'gates'],
]);
/** Where n8n's API and its templates put workflows. */
const WRAPPERS = ['data', 'workflow', 'workflows'];

/** The workflows in an export from n8n's editor, command line or API. None in other JSON. */
export function workflowsIn(value: JsonValue | undefined, pointer = ''): Workflow[] {
	if (Array.isArray(value)) return value.flatMap((one, at) => workflowsIn(one, `${pointer}/${at}`));
	if (!isObject(value)) return [];
	if (!isWorkflow(value))
		return WRAPPERS.flatMap((key) => workflowsIn(value[key], `${pointer}/${key}`));
	const draft = readWorkflow(value, pointer);
	const { activeVersion: published, versionId } = value;
	// What runs is the published version, which the API gives beside the draft.
	if (!isObject(published) || published.versionId === versionId) return [draft];
	const name = `${draft.name} (published)`;
	return [draft, readWorkflow({ ...published, id: value.id, name }, `${pointer}/activeVersion`)];
}

/** Other JSON has `nodes` too, such as the manifest of a package of nodes. */
function isWorkflow({ nodes, connections }: JsonObject): boolean {
	if (connections !== undefined) return nodes !== undefined;
	return Array.isArray(nodes) && nodes.some((node) => isObject(node) && 'typeVersion' in node);
}

function readWorkflow(saved: JsonObject, pointer: string): Workflow {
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
	for (const node of nodes.values())
		connect(node, objectOf(own(saved.connections, node.name)), nodes);
	return { id: parameterText(saved.id) || undefined, name, nodes };
}

function readNode(saved: JsonObject, pinData: JsonObject, pointer: string): WorkflowNode {
	const name = parameterText(saved.name);
	const fullType = parameterText(saved.type);
	const dot = fullType.lastIndexOf('.');
	return {
		name,
		type: fullType.slice(dot + 1),
		vendor: VENDORS.get(fullType.slice(0, dot)) ?? 'other',
		version: Number(parameterText(saved.typeVersion) || 1),
		parameters: objectOf(saved.parameters),
		credentialTypes: Object.keys(objectOf(saved.credentials)),
		disabled: saved.disabled === true,
		pinned: Boolean(own(pinData, name)),
		hasErrorOutput: saved.onError === 'continueErrorOutput',
		wires: [],
		hasInput: false,
		tools: [],
		hasLanguageModel: false,
		parents: [],
		pointer,
	};
}

/** n8n ignores a connection to a node that is gone, and so does this. */
function connect(from: WorkflowNode, connections: JsonObject, nodes: Workflow['nodes']): void {
	for (const [kind, outputs] of Object.entries(connections)) {
		listOf(outputs).forEach((targets, output) => {
			for (const target of listOf(targets)) {
				const to = nodes.get(parameterText(objectOf(target).node));
				if (!to) continue;
				if (kind === 'main') {
					from.wires.push({ output, to });
					to.hasInput = true;
					continue;
				}
				from.parents.push(to);
				if (kind === 'ai_tool') to.tools.push(from);
				if (kind === 'ai_languageModel') to.hasLanguageModel = true;
			}
		});
	}
}

/** A parameter as text, also where it is a resource locator. Empty if it is absent. */
export function parameterText(value: JsonValue | undefined): string {
	const plain = isObject(value) ? value.value : value;
	return typeof plain === 'string' || typeof plain === 'number' ? String(plain) : '';
}

export function objectOf(value: JsonValue | undefined): JsonObject {
	return isObject(value) ? value : {};
}

export function listOf(value: JsonValue | undefined): JsonValue[] {
	return Array.isArray(value) ? value : [];
}

/** Every string in a parameter, however deep. */
export function stringsIn(value: JsonValue | undefined): string[] {
	if (typeof value === 'string') return [value];
	return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}
