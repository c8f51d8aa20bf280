import type { Role } from '../../core/action';
import { chosenUrlPart, isChosen, type Choice } from './choices';
import type { WorkflowNode } from '../export';
import type { WorkflowScene } from './scene';

export const SEVERITIES = ['low', 'medium', 'high'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** How much a model decides of what one node does. */
export interface Exposure {
	severity: Severity;
	/** What the model decides, as a sentence. */
	why: string;
	/** The destination, query or command that it has a say in, if any. */
	steers?: string;
}

export const NOUNS: Record<Role, string> = {
	recipient: 'recipient',
	url: 'URL',
	sql: 'query',
	command: 'command',
	path: 'path',
	record: 'record to change',
	text: 'text',
};
/** After these, people or programs outside have the text. */
const OUTWARD = ['send', 'publish', 'schedule', 'share', 'invite', 'call', 'run'];

/** Whether a model has a say in where a value leads, or in code. */
export function steers(choice: Choice): boolean {
	if (choice.role === 'url') return chosenUrlPart(choice) === 'host';
	return isChosen(choice) && choice.role !== 'record' && choice.role !== 'text';
}

/** The path of a URL names a record, as an id does. */
export function picksRecord(choice: Choice): boolean {
	return choice.role === 'url'
		? chosenUrlPart(choice) === 'path'
		: choice.role === 'record' && isChosen(choice);
}

export function exposureOf(scene: WorkflowScene, node: WorkflowNode): Exposure {
	const { graph } = scene;
	const takesData = scene.takesModelData(node);
	const inner = graph.callee(node)?.effect?.exposure;
	if (inner && takesData) return inner;

	const choices = scene.choices(node);
	const steered = choices.find(steers);
	const what = steered ? NOUNS[steered.role] : scene.choosesOperation(node) && 'operation';
	if (what) return { severity: 'high', why: `The model chooses the ${what}.`, steers: what };
	if (choices.some(picksRecord))
		return { severity: 'high', why: `The model chooses the ${NOUNS.record}.` };

	const { effect, verb = '', roles } = graph.profile(node);
	if (effect === 'destructive')
		return { severity: 'medium', why: 'The model decides whether something is destroyed.' };
	if (!takesData) return { severity: 'low', why: 'The model decides only whether it runs.' };
	if (!roles)
		return { severity: 'medium', why: "What it does with the model's text is not known." };
	return OUTWARD.includes(verb) || choices.some(({ role }) => role === 'url')
		? { severity: 'medium', why: "The model's text goes out to a fixed place." }
		: { severity: 'low', why: "The model's text is stored." };
}

export function isAtLeast(severity: Severity, least: Severity): boolean {
	return SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(least);
}
