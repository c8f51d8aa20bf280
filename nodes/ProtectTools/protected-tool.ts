import { newId } from '../../src/base/id';
import type { JsonObject } from '../../src/base/json/value';
import { messageOf } from '../../src/base/text';
import type { Action } from '../../src/core/action';
import type { Decision } from '../../src/core/decision';
import { readCall } from '../../src/core/proposal';
import { COUNTER_POSITION_ARGUMENT } from '../../src/core/proposal/draft';
import type { Reading } from '../../src/core/proposal/types';
import { decodeByAll } from '../../src/engine/layers';
import { reasons as actionReasons } from '../shared/actions/reasons';
import { fromAiKeys, readByFromAi, unshadowed } from '../shared/evidence/from-ai';
import type { ToolReader } from '../shared/evidence/tool-action';
import { forVersion } from '../shared/review/tool-calls';
import type { ToolConnection } from './connection';
import { formatsOf } from './formats';
import { beginHold } from './hold/begin';
import type { Loop } from './loop';
import { currentRun } from './requester';
import { argumentsSchema, parseToolArguments, withCounterPosition } from './tool';
import { nodeOf } from '../shared/node';

/** A decided call, and all that is needed to run it and to record its run. It is plain data. */
export interface CheckedCall {
	callId: string;
	decision: Decision;
	/** It was stored for a person to decide. */
	isHeld: boolean;
	/** What the tool must be given. */
	input: JsonObject;
	run: { tool: string; args: JsonObject; action?: Action };
}

/** One connected tool, behind the policy. */
export class ProtectedTool {
	/** As the agent sees it. Undefined if it needs a counter-position and has no place for one. */
	readonly schema: unknown;
	private readonly asksCounterPosition: boolean;

	/** @param read Loads what tells a call's action. Most tools are never called. */
	constructor(
		readonly connection: ToolConnection,
		private readonly read: () => Promise<ToolReader['actionOf']>,
		private readonly loop: Loop,
	) {
		const schema = argumentsSchema(connection.tool);
		this.asksCounterPosition = loop.policy.riskOf(connection.tool.name) !== 'low';
		this.schema = this.asksCounterPosition ? withCounterPosition(schema) : schema;
	}

	/** Takes arguments as the model wrote them, and drops those that the schema does not name. */
	async parseAndCheck(written: JsonObject): Promise<CheckedCall> {
		const parsed = await parseToolArguments(this.schema, written);
		if ('finding' in parsed) return await this.decide({ kind: 'unreadable', ...parsed }, written);
		return await this.check(parsed.args, this.loop.onlyWatches ? written : parsed.args);
	}

	/** @param written What the tool would have been given without this node. */
	async check(args: JsonObject, written = args): Promise<CheckedCall> {
		return await this.decide(readCall({ name: this.connection.tool.name, args }), written);
	}

	private async decide(read: Reading, written: JsonObject): Promise<CheckedCall> {
		const { connection, loop } = this;
		const proposed = read.kind === 'call' ? read.proposal : undefined;
		let args = proposed ? decodeByAll(proposed.call, loop.policy.deciding).args : {};
		const keys = connection.isNodeAsTool ? fromAiKeys(connection.node) : [];
		let input = unshadowed(args, keys);
		if (loop.policy.mode === 'log-only') {
			input = { ...written };
			if (this.asksCounterPosition) delete input[COUNTER_POSITION_ARGUMENT];
			args = { ...(proposed ? args : input), ...readByFromAi(input, keys) };
		}

		const run: CheckedCall['run'] = { tool: connection.tool.name, args };
		let reading = read;
		let refusal;
		try {
			if (proposed) {
				run.action = await this.actionOf(args, input);
				const call = { ...proposed.call, args };
				reading = { kind: 'call', proposal: { ...proposed, call, action: run.action } };
			}
		} catch (error) {
			const message = `A parameter of "${connection.node.name}" cannot be resolved for this call: ${messageOf(error)}`;
			refusal = actionReasons.finding('action.unresolved', message);
		}
		const callId = newId();
		const checked = { callId, ...(await loop.decide(reading, callId, refusal)), input, run };
		if (checked.isHeld) await beginHold(loop, connection, checked);
		return checked;
	}

	private async actionOf(args: JsonObject, input: JsonObject): Promise<Action> {
		const { connection, loop } = this;
		const { data, source } = currentRun(loop.context);
		const action = (await this.read())({
			name: connection.tool.name,
			args,
			// Tools that supply themselves record their arguments under `query`.
			input: connection.isNodeAsTool ? input : { query: input },
			runIndex: connection.nextRunIndex,
			items: data.main[0] ?? [],
			source,
		});
		if (!action.roles) action.schema = formatsOf(argumentsSchema(connection.tool));
		return forVersion(nodeOf(loop.context), action);
	}
}
