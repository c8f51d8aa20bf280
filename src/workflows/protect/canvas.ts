import { digest } from '../../base/digest';
import { own, setOwn, type JsonObject, type JsonValue } from '../../base/json/value';
import type { Wire } from '../export';
import { listOf, objectOf, parameterText } from '../values';
import { Layout } from './layout';

const PACKAGE = 'n8n-nodes-agent-gates';

/** Tells the nodes that `protect` wrote from those that a person did. */
const DRAFT_NOTE = 'Drafted by agent-gates protect.';

export interface NewNode {
	/** A number is added if the name is taken. */
	name: string;
	/** Without the package, such as `protectTools`. */
	type: string;
	typeVersion: number;
	parameters: JsonObject;
	/** Whether it serves a page. */
	hasWebhook?: boolean;
}

/** A saved workflow, which is changed in place. Whatever is not touched stays as it was saved. */
export class Canvas {
	readonly layout: Layout;
	private readonly nodes: Map<string, JsonObject>;
	private readonly connections: JsonObject;

	constructor(private readonly saved: JsonObject) {
		const nodes = listOf(saved.nodes).map(objectOf);
		this.nodes = new Map(nodes.map((node) => [parameterText(node.name), node]));
		this.connections = objectOf(saved.connections);
		this.layout = new Layout(this.nodes, this.connections);
	}

	/** Adds one of our nodes, and returns the name that it got. The layout has yet to place it. */
	add({ name: wanted, type, typeVersion, parameters, hasWebhook }: NewNode): string {
		const name = freeName(wanted, this.nodes);
		const node = {
			id: this.idFor('node', name),
			name,
			type: `${PACKAGE}.${type}`,
			typeVersion,
			parameters,
			notes: DRAFT_NOTE,
			...(hasWebhook && { webhookId: this.idFor('webhook', name) }),
		};
		listOf(this.saved.nodes).push(node);
		this.nodes.set(name, node);
		return name;
	}

	isDrafted(name: string): boolean {
		return this.nodes.get(name)?.notes === DRAFT_NOTE;
	}

	setParameters(name: string, parameters: JsonObject): void {
		Object.assign(objectOf(this.nodes.get(name)?.parameters), parameters);
	}

	connect(from: string, output: number, to: string, kind = 'main', input = 0): void {
		this.targets(from, output, kind).push({ node: to, type: kind, index: input });
	}

	/** Ends a wire at another node. It keeps its place, by which older workflows order branches. */
	redirect({ from, output, to, input }: Wire, newEnd: string): void {
		for (const target of this.targets(from.name, output, 'main').map(objectOf)) {
			if (target.node === to.name && Number(target.index ?? 0) === input)
				Object.assign(target, { node: newEnd, index: 0 });
		}
	}

	moveTool(tool: string, from: string, to: string): void {
		const outputs = objectOf(own(this.connections, tool)).ai_tool;
		for (const target of listOf(outputs).flatMap(listOf).map(objectOf))
			if (target.node === from) Object.assign(target, { node: to, index: 0 });
	}

	private targets(from: string, output: number, kind: string): JsonValue[] {
		if (!own(this.connections, from)) setOwn(this.connections, from, {});
		const outputs = listOf((objectOf(own(this.connections, from))[kind] ??= []));
		for (let index = 0; index <= output; index++) outputs[index] ??= [];
		return listOf(outputs[output]);
	}

	/** In the form of a UUID, and the same each time, so that one input gives one output. */
	private idFor(use: string, name: string): string {
		const { id = null, name: workflow = null } = this.saved;
		// With the count, a node differs from an earlier one that had its name and was renamed.
		return digest([use, id, workflow, name, this.nodes.size]).replace(
			/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
			'$1-$2-4$3-8$4-$5',
		);
	}
}

export function freeName(wanted: string, taken: { has(name: string): boolean }): string {
	let name = wanted;
	for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
	return name;
}
