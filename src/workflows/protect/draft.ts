import type { JsonObject, JsonValue } from '../../base/json/value';
import type { Role } from '../../core/action';
import { isAttached, type WorkflowNode } from '../export';
import { isChosen, type Choice } from '../graph/choices';
import { NOUNS, picksRecord, steers } from '../graph/exposure';
import type { WorkflowScene } from '../graph/scene';
import type { Bound, Bounder } from './bounds/bound';
import { boundCommands } from './bounds/command';
import { boundPaths } from './bounds/path';
import { boundRecipients } from './bounds/recipient';
import { idSchema } from './bounds/record';
import { boundQueries } from './bounds/sql';
import { boundUrls } from './bounds/url';
import { foresightOf } from './steady';

/** The rules for one side effect or tool, from what the workflow shows. */
export interface PolicyDraft {
	guards: JsonObject[];
	schema?: JsonObject;
	/** What they permit, each in a few words. */
	permits: string[];
	/** Why every call goes to review, as a clause. */
	hold?: string;
	/** It runs on whichever record the model picks. */
	picksRecord?: boolean;
	/** A guarded expression reads other items, so the gate blocks when it gets several. */
	needsOneItem?: boolean;
}

const BOUNDERS = new Map<Role, Bounder>([
	['recipient', boundRecipients],
	['url', boundUrls],
	['sql', boundQueries],
	['command', boundCommands],
	['path', boundPaths],
]);

export async function draftFor(scene: WorkflowScene, node: WorkflowNode): Promise<PolicyDraft> {
	const { graph } = scene;
	const profile = graph.profile(node);
	// A role that the catalogue doubts, as in a request with pages, gets no guard: it would stop every call.
	const { doubts = [] } = profile.actionOf(profile.parameters, {});
	const bounds: Bound[] = [];
	const open: string[] = [];
	const guarded: JsonValue[] = [];
	for (const [role, bounder] of BOUNDERS) {
		const choices = scene.choices(node).filter((choice) => choice.role === role);
		if (choices.length === 0) continue;
		const values = (profile.roles ?? [])
			.filter((one) => one.role === role)
			.map(({ value }) => value);
		const canGuard =
			!doubts.some(({ about }) => about === role) && isWorthGuarding(scene, node, choices, values);
		const bound = canGuard ? await bounder(choices, isAttached(node)) : undefined;
		if (bound) {
			bounds.push(bound);
			guarded.push(values);
		} else if (choices.some(steers)) open.push(NOUNS[role]);
	}
	if (scene.choosesOperation(node)) open.push('operation');
	const hold =
		open.length > 0
			? `the model chooses the ${open.join(' and the ')}`
			: reasonToHold(scene, node, bounds);

	// To a gate, a schema guards every parameter.
	const fitsSchema = !hold && foresightOf(graph, node, profile.parameters) !== 'never';
	const schema = fitsSchema ? idSchema(node, scene.choices(node)) : undefined;
	return {
		guards: bounds.flatMap(({ guards }) => guards),
		schema,
		permits: [...bounds.map(({ permits }) => permits), ...(schema ? ['plain ids'] : [])],
		hold,
		picksRecord: !hold && graph.acts(node) && scene.choices(node).some(picksRecord),
		needsOneItem:
			foresightOf(graph, node, schema ? profile.parameters : guarded) === 'with one item',
	};
}

/** Whether any call can go to review. */
export function mayHold({ hold, guards }: PolicyDraft): boolean {
	return hold !== undefined || guards.some(({ onFail }) => onFail === 'review');
}

/** Where no model has a say, a guard must not cost a single honest call. */
function isWorthGuarding(
	{ graph }: WorkflowScene,
	node: WorkflowNode,
	choices: Choice[],
	values: JsonValue,
): boolean {
	const foresight = foresightOf(graph, node, values);
	return foresight === 'always' || (foresight === 'with one item' && choices.some(isChosen));
}

function reasonToHold(
	scene: WorkflowScene,
	node: WorkflowNode,
	bounds: Bound[],
): string | undefined {
	const { graph } = scene;
	const { effect, roles } = graph.profile(node);
	// A model decides when a tool runs, even one that takes nothing from it.
	if (!graph.acts(node) || !(isAttached(node) || scene.takesModelData(node))) return undefined;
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
