import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type ISupplyDataFunctions,
} from 'n8n-workflow';
import { callDigest } from '../../src/base/digest';
import type { Finding } from '../../src/base/finding';
import { messageOf } from '../../src/base/text';
import type { Decision } from '../../src/core/decision';
import type { Policy } from '../../src/core/policy/policy';
import type { Reading } from '../../src/core/proposal/types';
import type { Run } from '../../src/core/run';
import { Engine } from '../../src/engine/engine';
import { faultOf } from '../../src/engine/faults';
import { brokenLedger } from '../../src/engine/memory-ledger';
import { STAGES, type Case, type DecisionRequest } from '../../src/engine/request';
import type { RunOwner } from '../../src/store/store';
import { trustedValues } from '../shared/evidence/trusted';
import { hostFor } from '../shared/host';
import { executionOf, originOf, workflowOf } from '../shared/origin';
import { fieldsOf, fieldText, parameter } from '../shared/parameters';
import { executionState, type LoopState } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { mcpSession, servesMcp } from './mcp';
import { reasons } from './reasons';

const DEFAULT_MAX_ATTEMPTS = 5;

export type LoopContext = IExecuteFunctions | ISupplyDataFunctions;

/** Decides and records the calls that an agent makes for one request. */
export class Loop {
	private readonly owner: RunOwner;
	private readonly options;
	private isAmbiguous?: boolean;

	constructor(
		private readonly context: LoopContext,
		readonly policy: Policy,
		private readonly state: LoopState,
	) {
		this.options = fieldsOf(parameter(context, 'options'));
		const execution = servesMcp(context)
			? { workflowId: workflowOf(context).id, executionId: mcpSession(context) }
			: executionOf(context);
		this.owner = { ...execution, sessionKey: fieldText(this.options.sessionKey) };
	}

	/** Never rejects. What cannot be recorded is not allowed. */
	async decide(reading: Reading, callId: string): Promise<Decision> {
		const { state } = this;
		const request = this.requestFor(reading, callId);
		let isRepeat = false;
		let held: string | undefined;
		const onReview = ({ evaluation: { call } }: Case) => {
			// Behind an MCP server, no later node could ask a person.
			if (!call || servesMcp(this.context)) return undefined;
			isRepeat = this.isHeld(callDigest(call));
			if (isRepeat) return 'repeat';
			state.held.push((held = callDigest(call)));
			return 'offer';
		};
		const engine = await this.engine();
		const [{ decision, offer }] = await engine.decide([request], { stages: STAGES.all, onReview });

		if (held && offer)
			(executionState(this.context).heldIn ??= {})[held] = this.context.getExecutionId();
		else if (held) state.held.splice(state.held.indexOf(held), 1);
		const fault = decision.reasons.find(({ code }) => code === 'store.unavailable');
		if (fault)
			this.context.logger.error(`"${this.context.getNode().name}" cannot record: ${fault.message}`);
		else if (['block', 'abstain'].includes(decision.verdict) || isRepeat) state.stopped++;
		return decision;
	}

	/** The tool has run, so a failure here is only logged: the agent must not repeat the call. */
	async remember(run: Run, callId: string): Promise<void> {
		try {
			await (await this.engine()).recordRun({ callId, run, conversation: this.owner });
		} catch (error) {
			this.context.logger.error(`The outcome of ${run.tool} was not recorded: ${messageOf(error)}`);
		}
	}

	private async engine(): Promise<Engine> {
		const { context, policy, owner } = this;
		const origin = originOf(context, 'protectTools');
		if (servesMcp(context)) origin.executionId = owner.executionId;
		const ledger = await storeFor(context).catch(brokenLedger);
		return new Engine({ policy, ledger, origin, scope: owner });
	}

	private requestFor(reading: Reading, callId: string): DecisionRequest {
		const typed = fieldText(this.options.userMessage);
		const evidence = () => ({
			transcript: { runs: [], userTexts: typed ? [typed] : [] },
			trusted: trustedValues(parameter(this.context, 'trustedValues')),
		});
		return {
			callId,
			reading,
			source: { readings: [reading], evidence, conversation: this.owner },
			host: hostFor(this.context),
			now: Date.now(),
			seen: this.state.seen,
			inLoop: true,
			refusal: this.refusal(),
		};
	}

	private refusal(): Finding | undefined {
		const { stopped } = this.state;
		if (stopped >= Number(this.options.maxAttempts ?? DEFAULT_MAX_ATTEMPTS)) {
			const message = `${stopped} calls were already stopped. Raise Max Attempts to permit more tries.`;
			return reasons.finding('loop.exhausted', message);
		}
		try {
			if (!(this.isAmbiguous ??= this.differsByItem())) return undefined;
		} catch (error) {
			return faultOf(error);
		}
		const message =
			"The options or trusted values differ between the agent's items, and this agent does not say which item a call is for. Use AI Agent version 3, or loop over the items.";
		return reasons.finding('loop.ambiguous-item', message);
	}

	/** A retried agent starts again, and may propose a call that its first try left waiting. */
	private isHeld(digest: string): boolean {
		const heldIn = executionState(this.context).heldIn?.[digest];
		return (
			this.state.held.includes(digest) || (!!heldIn && heldIn !== this.context.getExecutionId())
		);
	}

	/** Before version 3, the agent sets its tools up with the first item's values for every item. */
	private differsByItem(): boolean {
		const valuesFor = (index: number) =>
			JSON.stringify(
				['options', 'trustedValues'].map((name) => parameter(this.context, name, index)),
			);
		const items = this.context.getInputData(0, NodeConnectionTypes.Main);
		return items.length > 1 && new Set(items.map((_, index) => valuesFor(index))).size > 1;
	}
}
