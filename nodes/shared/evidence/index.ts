import type { IExecuteFunctions } from 'n8n-workflow';
import { reasons } from '../../../src/core/evidence/reasons';
import type { Policy } from '../../../src/core/policy/policy';
import type { Run, Transcript } from '../../../src/core/run';
import { readIntermediateSteps, readMessages } from '../../../src/core/evidence/transcript';
import { parsePath, selector } from '../../../src/base/json/path';
import { isObject, type JsonObject, type JsonValue } from '../../../src/base/json/value';
import { quote } from '../../../src/base/text';
import type { Evidence, RequestSource } from '../../../src/engine/request';
import { executionOf } from '../origin';
import { objectOf, parameter, perItem, rowsOf, fieldText } from '../parameters';
import type { EvidenceReader } from '../runner/types';
import { agentSource, type RunSource } from './agent-source';
import { chatOf, mappedChat } from './chat';
import { parentCall } from './open-calls';
import { surroundingsReader, type SurroundingsReader } from './surroundings';
import { trustedValues } from './trusted';
import { nodeOf } from '../node';

/** Gathers each item's runs: of earlier nodes, then the agent's own. The engine adds stored ones. */
export function gatherEvidence(context: IExecuteFunctions, policy?: Policy): EvidenceReader {
	const [optionsOf, trustedOf] = [perItem(context, 'options'), perItem(context, 'trustedValues')];
	const execution = executionOf(context);
	const fromNodes = nodeRuns(context);
	const parent = parentCall(context)?.chat;
	const isVersion2 = nodeOf(context).typeVersion >= 2;
	const chat = isVersion2 ? (parent ?? chatOf(context)) : {};
	const checksValues =
		isVersion2 && policy?.layers.some(({ document }) => document.evidence.checkValues);
	let fromItem: RunSource;
	let around: SurroundingsReader | undefined;
	const ready = itemSource(context).then(async (source) => {
		fromItem = source;
		if (policy?.tracesOrigin || checksValues) around = await surroundingsReader(context);
	});
	const input = context.getExecuteData().source?.main?.[0];
	const start =
		parameter(context, 'proposalSource') === 'nextNode' ? 'after a model, if any' : 'after a model';
	// The engine hears of a failure, unless it refuses the items before it asks.
	ready.catch(() => undefined);

	const evidenceOf = (itemIndex: number, typed?: string): Evidence => {
		const trusted = trustedValues(trustedOf(itemIndex));
		const earlier = fromNodes(itemIndex);
		const own = fromItem.read(itemIndex);
		if (earlier.length === 0 && typed === undefined) return { transcript: own, trusted };
		if (earlier.length === 0 && 'code' in own) return { transcript: own, typed, trusted };

		const { runs, userTexts } = 'code' in own ? NOTHING : own;
		const transcript = {
			runs: [...earlier, ...runs],
			userTexts: typed === undefined ? userTexts : [...userTexts, typed],
		};
		return { transcript, trusted };
	};

	return (itemIndex) => {
		const { sessionKey, userMessage } = mappedChat(objectOf(optionsOf(itemIndex)), chat, parent);
		const conversation = { ...execution, sessionKey };
		let tell: RequestSource['leavesOut'];
		return {
			ready,
			conversation,
			evidence: () => evidenceOf(itemIndex, userMessage),
			surroundings: () => around?.([{ source: input, index: itemIndex }], start),
			leavesOut: (run) => (tell ??= fromItem.leavesOut?.(itemIndex, conversation))?.(run) ?? false,
		};
	};
}

const NOTHING: Transcript = { runs: [], userTexts: [] };

/** Earlier nodes that stand for tools. What a node put out for this item is its result. */
function nodeRuns(context: IExecuteFunctions): (itemIndex: number) => Run[] {
	const rowsFor = perItem(context, 'evidenceNodes');
	return (itemIndex) =>
		rowsOf(rowsFor(itemIndex), 'node').flatMap((row) => {
			const name = fieldText(row.node) ?? '';
			const node = context.getWorkflowDataProxy(itemIndex).$(name);
			if (!node.isExecuted) return [];
			const result: JsonValue = row.allItems
				? node.all().map(({ json }: { json: JsonObject }) => json)
				: node.itemMatching(itemIndex).json;
			const args = rowsOf(row.args, 'argument').map((arg) => [fieldText(arg.name), arg.value]);
			return { tool: fieldText(row.tool) ?? name, args: Object.fromEntries(args), result };
		});
}

async function itemSource(context: IExecuteFunctions): Promise<RunSource> {
	const source = parameter(context, 'evidenceSource');
	if (source === 'none') return { read: () => NOTHING };
	return source === 'field' ? { read: fieldSource(context) } : await agentSource(context);
}

function fieldSource(context: IExecuteFunctions): RunSource['read'] {
	const field = fieldText(parameter(context, 'evidenceField')) ?? '';
	const select = parsePath(field) ? selector(field) : () => [];
	const items = context.getInputData();
	return (itemIndex) => {
		const value = select(items[itemIndex].json as JsonObject)[0]?.value;
		if (value === undefined) {
			const message = `The item has no field ${quote(field)}. Name the field that holds the runs.`;
			return reasons.finding('evidence.no-source', message);
		}
		const holdsSteps = Array.isArray(value) && isObject(value[0]) && 'observation' in value[0];
		return holdsSteps ? readIntermediateSteps(value) : readMessages(value);
	};
}
