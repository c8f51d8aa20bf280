import type { JsonObject } from '../../base/json/value';
import type { Role } from '../../core/action';
import type { WorkflowNode } from '../export';
import { steadinessOf } from '../expression';
import { NOUNS, picksRecord, steers } from '../graph/exposure';
import { bodyOf } from '../graph/loops';
import type { Scene } from '../graph/scene';
import { stringsIn } from '../values';
import type { Bound, Bounder } from './bounds/bound';
import { boundCommands } from './bounds/command';
import { boundPaths } from './bounds/path';
import { boundRecipients } from './bounds/recipient';
import { idSchema } from './bounds/record';
import { boundQueries } from './bounds/sql';
import { boundUrls } from './bounds/url';

/** The rules for one side effect or tool, from what the workflow shows. */
export interface Draft {
	guards: JsonObject[];
	schema?: JsonObject;
	/** What they permit, each in a few words. */
	permits: string[];
	/** Why every call goes to review, as a clause. */
	hold?: string;
	/** What passes although the model has a say in it, as a clause. */
	risk?: string;
}

const BOUNDERS = new Map<Role, Bounder>([
	['recipient', boundRecipients],
	['url', boundUrls],
	['sql', boundQueries],
	['command', boundCommands],
	['path', boundPaths],
]);

export async function draftFor(scene: Scene, node: WorkflowNode): Promise<Draft> {
	const bounds: Bound[] = [];
	const open: string[] = [];
	for (const [role, bounder] of BOUNDERS) {
		const choices = scene.choices(node).filter((choice) => choice.role === role);
		if (choices.length === 0) continue;
		const bound = canGuard(scene, node, role) ? await bounder(choices, isTool(node)) : undefined;
		if (bound) bounds.push(bound);
		else if (choices.some(steers)) open.push(NOUNS[role]);
	}
	if (scene.choosesOperation(node)) open.push('operation');

	const hold =
		open.length > 0
			? `the model chooses the ${open.join(' and the ')}`
			: reasonToHold(scene, node, bounds);
	const picks = scene.graph.acts(node) && scene.choices(node).some(picksRecord);
	const schema = hold ? undefined : idSchema(node, scene.choices(node));
	return {
		schema,
		guards: bounds.flatMap(({ guards }) => guards),
		permits: [...bounds.map(({ permits }) => permits), ...(schema ? ['plain ids'] : [])],
		hold,
		risk: picks && !hold ? `the model chooses the ${NOUNS.record}` : undefined,
	};
}

/** Whether any call can go to review. */
export function mayHold({ hold, guards }: Draft): boolean {
	return hold !== undefined || guards.some(({ onFail }) => onFail === 'review');
}

function isTool(node: WorkflowNode): boolean {
	return node.parents.length > 0;
}

function reasonToHold(scene: Scene, node: WorkflowNode, bounds: Bound[]): string | undefined {
	const { graph } = scene;
	const { effect, roles } = graph.profile(node);
	// A model decides when a tool runs, even one that takes nothing from it.
	if (!graph.acts(node) || !(isTool(node) || scene.takesModelData(node))) return undefined;
	const callee = graph.callee(node);
	if (callee) {
		const what = callee.effect?.exposure.steers;
		return what && `the model chooses the ${what} in its sub-workflow`;
	}
	if (effect === 'destructive' || bounds.some(({ destroys }) => destroys))
		return 'it deletes on the word of the model';
	if (roles) return undefined;
	return graph.flow(node)?.is === 'call'
		? 'its sub-workflow is not in this file'
		: "what it does with the model's text is not known";
}

/** A gate stops a guarded value that may come out otherwise in the node, so a guard would stop all. */
function canGuard(scene: Scene, node: WorkflowNode, role: Role): boolean {
	const { graph } = scene;
	const profile = graph.profile(node);
	const { doubts = [] } = profile.actionOf(profile.parameters, {});
	if (doubts.some(({ about }) => about === role)) return false;
	const interval = {
		severalItems: false,
		addsGate: false,
		liesAhead: () => false,
		mayRunAgain: (name: string) =>
			graph.nodes.some((loop) => {
				const source = graph.workflow.nodes.get(name);
				return source !== undefined && bodyOf(graph, loop).has(source);
			}),
	};
	const values = (profile.roles ?? []).filter((one) => one.role === role).map(({ value }) => value);
	return isTool(node) || stringsIn(values).every((text) => !steadinessOf(text, interval).drift);
}
