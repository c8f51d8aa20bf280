import type { INode } from 'n8n-workflow';

const nodes = new WeakMap<object, INode>();

/** The running node. `getNode` makes a deep copy on every call, so it is asked once for each context. */
export function nodeOf(context: { getNode(): INode }): Readonly<INode> {
	let node = nodes.get(context);
	if (!node) nodes.set(context, (node = context.getNode()));
	return node;
}

/** Whether a node's type is this one of ours. `n8n-node dev` loads them under another prefix. */
export function isOfType({ type }: { type: string }, name: string): boolean {
	return type.endsWith(`.${name}`);
}
