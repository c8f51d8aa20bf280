import type { INode } from 'n8n-workflow';
import type { JsonObject } from '../../../src/base/json/value';
import { profileOf, type NodeProfile } from '../../../src/catalogue';

/** What the catalogue knows of a node of the running workflow. */
export function profileOfNode(node: INode): Promise<NodeProfile> {
	return profileOf({ ...node, parameters: node.parameters as JsonObject });
}
