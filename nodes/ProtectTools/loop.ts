import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type ISupplyDataFunctions,
} from 'n8n-workflow';
import { decide, type Decision } from '../../src/core/decision';
import type { Run, Transcript } from '../../src/core/run';
import { refusal, storeFault, type GateAssessment } from '../../src/engine/gates/gate';
import { assessInLoop, loopOutcome, loopSubject } from '../../src/engine/gates/in-loop';
import { applyLimits } from '../../src/core/limits';
import type { Policy } from '../../src/core/policy/policy';
import type { Reading } from '../../src/core/proposal/types';
import { decisionRecord, type RecordOrigin } from '../../src/core/record';
import { messageOf } from '../../src/base/text';
import type { Store } from '../../src/store/store';
import { trustedValues } from '../shared/evidence/trusted';
import { hostFor } from '../shared/host';
import { originOf, workflowOf } from '../shared/origin';
import { fieldsOf, parameter, fieldText } from '../shared/parameters';
import { pendingApproval } from '../shared/review';
import type { LoopState } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { mcpSession, servesMcp } from './mcp';
import { reasons } from './reasons';

const DEFAULT_MAX_ATTEMPTS = 5;

export type LoopContext = IExecuteFunctions | ISupplyDataFunctions;

/** Decides and records the calls that an agent makes for one request. */
export class Loop {
	private readonly owner: { workflowId: string; executionId: string; sessionKey?: string };
	private readonly options;
	private isAmbiguous?: boolean;

	constructor(
		private readonly context: LoopContext,
		readonly policy: Policy,
		private readonly state: LoopState,
	) {
		this.options = fieldsOf(parameter(context, 'options'));
		const executionId = servesMcp(context) ? mcpSession(context) : context.getExecutionId();
		this.owner = {
			workflowId: workflowOf(context).id,
			executionId,
			sessionKey: fieldText(this.options.sessionKey),
		};
	}

	/** Never rejects. What cannot be recorded is not allowed. */
	async decide(reading: Reading, callId: string): Promise<Decision> {
		let assessment: GateAssessment | undefined;
		try {
			const store = await storeFor(this.context);
			const typed = fieldText(this.options.userMessage);
			const transcript = { runs: await store.runs(this.owner), userTexts: typed ? [typed] : [] };
			assessment = this.assess(reading, transcript);
			await applyLimits([assessment], this.policy, store, this.owner, Date.now());
			const decision = decide(assessment, assessment.call, this.policy.mode);
			await this.record(store, decision, { reading, callId, transcript });
			return decision;
		} catch (error) {
			this.context.logger.error(
				`"${this.context.getNode().name}" cannot record: ${messageOf(error)}`,
			);
			const { call } = assessment ?? refusal(storeFault(error), reading);
			return decide({ findings: [storeFault(error)], checks: [] }, call, this.policy.mode);
		}
	}

	/** The tool has run, so a failure here is only logged: the agent must not repeat the call. */
	async remember(run: Run, callId: string): Promise<void> {
		try {
			const records = [loopOutcome(this.origin(), callId, run, this.policy)];
			const store = await storeFor(this.context);
			await store.commit({ records, runs: [{ ...run, ...this.owner, time: Date.now() }] });
		} catch (error) {
			this.context.logger.error(`The outcome of ${run.tool} was not recorded: ${messageOf(error)}`);
		}
	}

	private assess(reading: Reading, transcript: Transcript): GateAssessment {
		const { context, policy, state } = this;
		const maxAttempts = Number(this.options.maxAttempts ?? DEFAULT_MAX_ATTEMPTS);
		if (state.stopped >= maxAttempts) {
			const message = `${state.stopped} calls were already stopped. Raise Max Attempts to permit more tries.`;
			return refusal(reasons.finding('loop.exhausted', message), reading);
		}
		if ((this.isAmbiguous ??= this.differsByItem())) {
			const message =
				"The options or trusted values differ between the agent's items, and this agent does not say which item a call is for. Use AI Agent version 3, or loop over the items.";
			return refusal(reasons.finding('loop.ambiguous-item', message), reading);
		}
		const [host, trusted] = [hostFor(context), this.trusted()];
		return assessInLoop(reading, {
			policy,
			host,
			now: Date.now(),
			seen: state.seen,
			transcript,
			trusted,
		});
	}

	private async record(
		store: Store,
		decision: Decision,
		{ reading, callId, transcript }: { reading: Reading; callId: string; transcript: Transcript },
	): Promise<void> {
		const { policy, state } = this;
		const { call, verdict } = decision;
		const subject = loopSubject(callId, reading, call);
		const { callDigest: digest, counterPosition } = subject;
		const isRepeat = verdict === 'review' && state.held.includes(digest ?? '');
		if (verdict === 'block' || verdict === 'abstain' || isRepeat) state.stopped++;
		// Offering it twice could have it approved, and run, twice.
		if (isRepeat) return;

		const approvals = [];
		// Behind an MCP server, no later node could ask a person.
		if (call && digest && verdict === 'review' && !servesMcp(this.context)) {
			state.held.push(digest);
			const bases = [{ policy: policy.source, transcript, trusted: this.trusted() }];
			const held = {
				gate: 'protectTools',
				decision: { ...decision, call },
				counterPosition,
				policy,
				bases,
			} as const;
			const execution = { workflow: workflowOf(this.context), ...this.owner, now: Date.now() };
			approvals.push(pendingApproval(callId, held, execution));
		}
		await store.commit({ records: [decisionRecord(this.origin(), subject, decision)], approvals });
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

	private trusted() {
		return trustedValues(parameter(this.context, 'trustedValues'));
	}

	private origin(): RecordOrigin {
		return {
			...originOf(this.context, Date.now(), 'protectTools'),
			executionId: this.owner.executionId,
			policyDigest: this.policy.digest,
		};
	}
}
