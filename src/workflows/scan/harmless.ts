import { own } from '../../base/json/value';
import known from './data/nodes.json';
import type { Graph, Trails } from './graph';
import { isWithin, readsIn, touches, type Read } from './reads';
import type { WorkflowNode } from './workflow';

/** What a gate writes for people. */
const NOTICES = ['gate.summary', 'gate.reasons', 'gate.feedback', 'gate.review', 'gate.missing'];
/** What would carry out a stopped call. */
const PAYLOADS = ['gate.call', 'gate.proposed.args', ...known.modelFields];
const ADDRESS = /^(?:to|cc|bcc)(?:$|[A-Z])|^(?:sendTo|recipient|chatId|channel|user$|url)/;

/** Whether a node on a stopped branch only tells someone about the call. */
export function isNotification(graph: Graph, node: WorkflowNode): boolean {
	const reads = graph.reads(node);
	const tells = reads.some((read) => NOTICES.some((path) => isWithin(read, path)));
	const carries = reads.some(readsPayload);
	if (graph.role(node) !== 'message') return tells && !carries;
	const addresses = Object.entries(node.parameters).filter(([name]) => ADDRESS.test(name));
	return (tells || !carries) && !addresses.some(([, value]) => readsIn(value).some(readsPayload));
}

function readsPayload(read: Read): boolean {
	return PAYLOADS.some((path) => touches(read, path));
}

/** The Audit output has a record of each call, stopped or not. To keep it is fine; to run it is not. */
export function runsRecordedCall(graph: Graph, node: WorkflowNode): boolean {
	const reads = graph.reads(node);
	if (reads.some((read) => isWithin(read, 'verdict'))) return false;
	return reads.some(({ node, path }) => !node && /^(?:gate\.call\b|call\.args\.)/.test(path));
}

/** Whether it answers the chat that started the workflow: its recipient is set before any model. */
export function isReplyToChat(graph: Graph, node: WorkflowNode, fromModel: Trails): boolean {
	const recipient = own(known.chatRecipients, node.type);
	if (graph.role(node) !== 'message' || typeof recipient !== 'string') return false;
	const sources = readsIn(node.parameters[recipient]).map((read) => graph.source(read));
	return (
		graph.types.has(`${node.type}Trigger`) &&
		sources.length > 0 &&
		sources.every((source) => source && !fromModel.has(source) && !graph.isModel(source))
	);
}
