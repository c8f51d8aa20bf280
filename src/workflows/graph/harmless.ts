import { MODEL_FIELDS } from '../../catalogue/flow';
import type { WorkflowNode } from '../export';
import { isWithin, readsIn, touches, type Read } from './reads';
import type { WorkflowScene } from './scene';

/** What a gate writes for people. */
const NOTICES = ['gate.summary', 'gate.reasons', 'gate.feedback', 'gate.review', 'gate.missing'];
/** What would carry out a stopped call. */
const PAYLOADS = ['gate.call', 'gate.proposed.args', ...MODEL_FIELDS];

/** Whether a node on a stopped branch only tells someone about the call. */
export function isNotification(scene: WorkflowScene, node: WorkflowNode): boolean {
	const reads = scene.graph.reads(node);
	const tells = reads.some((read) => NOTICES.some((path) => isWithin(read, path)));
	const carries = reads.some(readsPayload);
	if (scene.graph.role(node) !== 'message') return tells && !carries;
	return (tells || !carries) && !addressReads(scene, node).some(readsPayload);
}

function readsPayload(read: Read): boolean {
	return PAYLOADS.some((path) => touches(read, path));
}

function addressReads({ graph }: WorkflowScene, node: WorkflowNode): Read[] {
	return (graph.profile(node).roles ?? [])
		.filter(({ role }) => role === 'recipient' || role === 'url')
		.flatMap(({ value }) => readsIn(value));
}

/** The Audit output has a record of each call, stopped or not. To keep it is fine; to run it is not. */
export function runsRecordedCall({ graph }: WorkflowScene, node: WorkflowNode): boolean {
	const reads = graph.reads(node);
	if (reads.some((read) => isWithin(read, 'verdict'))) return false;
	return reads.some(({ node, path }) => !node && /^(?:gate\.call\b|call\.args\.)/.test(path));
}

/** Whether it answers the chat that started the workflow: its recipient is set before any model. */
export function isReplyToChat(scene: WorkflowScene, node: WorkflowNode): boolean {
	const { graph, fromModel } = scene;
	const isChat = graph.role(node) === 'message' && graph.profile(node).object !== 'email';
	if (!isChat || !graph.types.has(`${node.type}Trigger`)) return false;
	const sources = addressReads(scene, node).map((read) => graph.source(read));
	return (
		sources.length > 0 &&
		sources.every((source) => source && !fromModel.all.has(source) && !graph.isModel(source))
	);
}
