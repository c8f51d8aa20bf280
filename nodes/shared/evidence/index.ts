import type { IExecuteFunctions } from 'n8n-workflow';
import { reasons } from '../../../src/core/evidence/reasons';
import type { Run, Transcript } from '../../../src/core/run';
import {
	readIntermediateSteps,
	readMessages,
	readTranscript,
} from '../../../src/core/evidence/transcript';
import type { Finding } from '../../../src/base/finding';
import { parsePath, selector } from '../../../src/base/json/path';
import { isObject, type JsonObject, type JsonValue } from '../../../src/base/json/value';
import { quote } from '../../../src/base/text';
import type { Evidence } from '../../../src/engine/request';
import { executionOf } from '../origin';
import { fieldsOf, parameter, perItem, rowsOf, fieldText } from '../parameters';
import type { EvidenceReader } from '../runner/types';
import { agentOutputs } from './agent-steps';
import { trustedValues } from './trusted';

type Source = (itemIndex: number) => Transcript | Finding;

/** Gathers each item's runs: of earlier nodes, then the agent's own. The engine adds stored ones. */
export function gatherEvidence(context: IExecuteFunctions): EvidenceReader {
	const [optionsOf, trustedOf] = [perItem(context, 'options'), perItem(context, 'trustedValues')];
	const execution = executionOf(context);
	const fromNodes = nodeRuns(context);
	const fromItem = itemSource(context);

	const evidenceOf = (itemIndex: number, typed?: string): Evidence => {
		const trusted = trustedValues(trustedOf(itemIndex));
		const earlier = fromNodes(itemIndex);
		const own = fromItem(itemIndex);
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
		const { sessionKey, userMessage } = fieldsOf(optionsOf(itemIndex));
		return {
			conversation: { ...execution, sessionKey: fieldText(sessionKey) },
			evidence: () => evidenceOf(itemIndex, fieldText(userMessage)),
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

function itemSource(context: IExecuteFunctions): Source {
	const source = parameter(context, 'evidenceSource');
	if (source === 'none') return () => NOTHING;
	return source === 'field' ? fieldSource(context) : agentSource(context);
}

function fieldSource(context: IExecuteFunctions): Source {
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

function agentSource(context: IExecuteFunctions): Source {
	const outputOf = agentOutputs(context);
	return (itemIndex) => {
		const output = outputOf(itemIndex);
		if (!output) {
			const message =
				'The item does not come from an AI Agent node. Under Tool Runs, name the field or the nodes that hold them.';
			return reasons.finding('evidence.no-source', message);
		}
		// With the option off, any steps on the item are the model's own writing.
		if (!output.returnsSteps) return readTranscript({});
		return readIntermediateSteps(output.json.intermediateSteps ?? []);
	};
}
