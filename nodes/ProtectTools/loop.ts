import type { Finding } from '../../src/base/finding';
import { newId } from '../../src/base/id';
import { messageOf } from '../../src/base/text';
import type { Decision } from '../../src/core/decision';
import type { Policy } from '../../src/core/policy/policy';
import type { Reading } from '../../src/core/proposal/types';
import type { Run } from '../../src/core/run';
import { unreachable } from '../../src/engine/approval/hold';
import { Engine } from '../../src/engine/engine';
import { faultOf } from '../../src/engine/faults';
import { brokenLedger } from '../../src/engine/memory-ledger';
import { NO_SOURCE, STAGES, type DecisionRequest } from '../../src/engine/request';
import type { Holding } from '../../src/workflows/holding';
import { textHint } from '../shared/hints/policy';
import { hostFor } from '../shared/host';
import { originOf } from '../shared/origin';
import { rewording } from '../shared/policy';
import { holderFor } from '../shared/review/holder';
import type { LoopState } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { Conversation } from './conversation';
import { holdingHere } from './hold/way';
import { servesMcp } from './mcp';
import { loopPolicy } from './policy';
import { refusalOfAll } from './refusal';
import { knowsItem, type LoopContext } from './requester';
import { nodeOf } from '../shared/node';

/** Decides and records the calls that an agent makes for one request. */
export class Loop {
	readonly conversation: Conversation;
	/** The request that the agent works on. A retried agent starts again with the same one. */
	private readonly thread: string;

	/** Rejects if the policy is broken. */
	static async open(context: LoopContext, state: LoopState): Promise<Loop> {
		return new Loop(context, await loopPolicy(context), state);
	}

	private constructor(
		readonly context: LoopContext,
		readonly policy: Policy,
		private readonly state: LoopState,
	) {
		this.conversation = new Conversation(context);
		const { requester } = this.conversation;
		this.thread =
			requester && knowsItem(requester)
				? JSON.stringify([requester.node.name, requester.itemIndex ?? 0, requester.runIndex])
				: newId();
	}

	/** Version 2 in log-only mode, where a tool must get just what it would get without this node. */
	get onlyWatches(): boolean {
		return this.policy.mode === 'log-only' && nodeOf(this.context).typeVersion >= 2;
	}

	/** Undefined in version 1, which leaves a held call to the nodes after the agent. */
	holding(): Holding | undefined {
		return nodeOf(this.context).typeVersion >= 2 ? holdingHere(this.context) : undefined;
	}

	/** Never rejects. What cannot be recorded is not allowed. */
	async decide(
		reading: Reading,
		callId: string,
		refusal?: Finding,
	): Promise<{ decision: Decision; isHeld: boolean }> {
		const { state, context } = this;
		const request = await this.requestFor(reading, callId, refusal);
		const engine = await this.engine();
		const [{ decision, offer, repeats }] = await engine.decide([request], {
			stages: STAGES.all,
			onReview: () => this.onReview(),
		});

		const fault = decision.reasons.find(({ code }) => code === 'store.unavailable');
		if (fault) context.logger.error(`"${nodeOf(context).name}" cannot record: ${fault.message}`);
		else if (['block', 'abstain'].includes(decision.verdict) || repeats) state.stopped++;
		return { decision, isHeld: offer !== undefined };
	}

	/**
	 * The tool has run, so a failure here is only logged: the agent must not repeat the call.
	 * @param evidence What counts for later calls: the run, or a sub-agent's runs in its place.
	 */
	async remember(run: Run, callId: string, evidence: Run[]): Promise<void> {
		const { conversation } = this;
		try {
			conversation.add(evidence);
			const engine = await this.engine();
			await engine.recordRun({ callId, run, evidence, conversation: conversation.owner });
		} catch (error) {
			this.context.logger.error(`The outcome of ${run.tool} was not recorded: ${messageOf(error)}`);
		}
	}

	private onReview(): 'offer' | Finding | undefined {
		// Behind an MCP server, no execution could wait for a person.
		if (servesMcp(this.context)) return undefined;
		const holding = this.holding();
		if (!holding?.advice) return 'offer';
		this.context.addExecutionHints(textHint(holding.way ? 'warning' : 'danger', holding.advice));
		return holding.way ? 'offer' : unreachable(holding.advice);
	}

	private async engine(): Promise<Engine> {
		const { context, policy } = this;
		const { owner } = this.conversation;
		const origin = originOf(context, 'protectTools');
		const isServer = servesMcp(context);
		if (isServer) origin.executionId = owner.executionId;
		return new Engine({
			policy,
			origin,
			ledger: await storeFor(context).catch(brokenLedger),
			holder: isServer ? undefined : holderFor(context),
			scope: { ...owner, trial: context.getMode() === 'manual' },
			reword: rewording(context),
		});
	}

	private async requestFor(
		reading: Reading,
		callId: string,
		refusal?: Finding,
	): Promise<DecisionRequest> {
		const request = {
			callId,
			reading,
			host: hostFor(this.context),
			now: Date.now(),
			seen: this.state.seen,
			inLoop: true,
			thread: this.thread,
		};
		try {
			const source = { readings: [reading], ...(await this.conversation.source(this.policy)) };
			const ofAll = refusalOfAll(this.state, this.conversation.settings);
			return { ...request, source, refusal: ofAll ?? refusal };
		} catch (error) {
			return { ...request, source: NO_SOURCE, refusal: faultOf(error) };
		}
	}
}
