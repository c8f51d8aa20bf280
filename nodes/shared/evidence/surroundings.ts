import type { INode, INodeExecutionData, INodes } from 'n8n-workflow';
import { memo } from '../../../src/base/collections';
import type { JsonObject, JsonValue } from '../../../src/base/json/value';
import type { NodeProfile } from '../../../src/catalogue';
import { isChosenUrl } from '../../../src/core/evidence/origin/sources';
import type { FeedingItem, Surroundings } from '../../../src/core/run';
import { profileOfNode } from '../actions/profile';
import { ancestors, engineData, workflowGraph, type ItemPlace } from '../engine';
import { rememberedInputs } from './remembered';

/** What stands between the model and the place where the reading starts. */
type Start = 'before the model' | 'after a model' | 'after a model, if any';

export type SurroundingsReader = (places: ItemPlace[], start: Start) => Surroundings;

const IS_SUBMITTED = /\.(?:webhook|\w*chatTrigger|\w*forms?\w*Trigger)$/i;
/** By their endings, since a package that is linked in has another prefix. */
const IS_OURS =
	/\.(?:enforceToolCall|evidenceGate|requireCounterPosition|protectTools|approvalCheckpoint|auditTrail)$/;

/** An item is indexed once, however many calls it has fed. */
const inputs = new WeakMap<INodeExecutionData, FeedingItem>();
const castOfWorkflow = memo(({ nodes }: { nodes: INodes }) => castOf(Object.values(nodes)));

/** The part that each node of a workflow plays, and all that the author typed into them. */
interface Cast {
	kinds: Map<string, { kind?: FeedingItem['kind']; isModel: boolean }>;
	authored: string[];
}

/** Prepares to tell what fed a model, from n8n's item linking, and what the author typed. */
export async function surroundingsReader(context: object): Promise<SurroundingsReader> {
	const { kinds, authored } = await castOfWorkflow(workflowGraph(context));

	const inputOf = (node: string, kind: FeedingItem['kind'], item: INodeExecutionData) => {
		if (inputs.get(item)?.node !== node)
			inputs.set(item, { node, kind, json: item.json as JsonObject });
		return inputs.get(item)!;
	};

	function lineageOf(place: ItemPlace, start: Start): FeedingItem[] | undefined {
		const line = [...ancestors(context, place)];
		const modelAt = line.findIndex(({ source }) => kinds.get(source.previousNode)?.isModel);
		// The model ran elsewhere, so the item may be its writing.
		if (modelAt < 0 && start === 'after a model') return undefined;
		return line.flatMap(({ source: { previousNode: node }, item }, at) => {
			const kind = kinds.get(node)?.kind;
			const isModelsOwn = start !== 'before the model' && at <= modelAt && kind === 'derived';
			return kind && !isModelsOwn ? inputOf(node, kind, item) : [];
		});
	}

	/** A script can break the linking, and the model may still have read what the trigger brought. */
	function triggered(): FeedingItem[] {
		const { runData } = engineData(context).resultData;
		return [...kinds].flatMap(([node, { kind }]) => {
			if (!isTrigger(kind)) return [];
			const items = runData[node]?.[0]?.data?.main?.[0] ?? [];
			// Among several messages, nothing tells whose sender may be answered.
			return items.map((item) => inputOf(node, items.length === 1 ? kind! : 'derived', item));
		});
	}

	return (places, start) => {
		const lines = places.map((place) => lineageOf(place, start));
		if (lines.includes(undefined)) return { inputs: [], authored };
		const fed = [...new Set(lines.flatMap((line) => line ?? []))].reverse();
		const unlinked = fed.some(({ kind }) => isTrigger(kind)) ? [] : triggered();
		return { inputs: [...rememberedInputs(context), ...unlinked, ...fed], authored };
	};
}

const isTrigger = (kind?: FeedingItem['kind']) => kind === 'trigger' || kind === 'submitted';

async function castOf(nodes: INode[]): Promise<Cast> {
	const cast: Cast = { kinds: new Map(), authored: [] };
	for (const node of nodes) {
		// A gate's own lists may name what is forbidden, and a note is no part of the work.
		if (node.disabled || IS_OURS.test(node.type) || node.type.endsWith('.stickyNote')) continue;
		const profile = await profileOfNode(node);
		cast.kinds.set(node.name, {
			kind: inputKindOf(node, profile),
			isModel: profile.kind === 'model',
		});
		cast.authored.push(...authoredIn(node, profile));
	}
	return cast;
}

function inputKindOf(
	{ type }: INode,
	{ kind, effect, roles }: NodeProfile,
): FeedingItem['kind'] | undefined {
	if (kind === 'router') return undefined;
	// A model in the calling workflow may have written all of it.
	if (type.endsWith('.executeWorkflowTrigger')) return 'derived';
	if (kind === 'trigger') return IS_SUBMITTED.test(type) ? 'submitted' : 'trigger';
	if (kind !== 'step' || effect !== 'read') return 'derived';
	return roles?.some(isChosenUrl) ? 'document' : 'records';
}

/** A script, or a text in Edit Fields, may hold sample messages. Only a single value there is a setting. */
function authoredIn({ parameters }: INode, { kind }: NodeProfile): string[] {
	const textsIn = (value: JsonValue | undefined): string[] => {
		if (typeof value === 'string') return [value.replace(/^=/, '')];
		return typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [];
	};
	if (kind === 'code' || kind === 'router') return [];
	const texts = textsIn(parameters as JsonObject);
	return kind === 'transform' ? texts.filter((text) => !/[^,]\s|^[[{]/.test(text.trim())) : texts;
}
