import type { IDataObject } from 'n8n-workflow';
import type { Policy } from '../../src/core/policy/policy';
import type { Run } from '../../src/core/run';
import type { RequestSource } from '../../src/engine/request';
import type { RunOwner } from '../../src/store/store';
import { turnFinder } from '../shared/evidence/lineage';
import { parentCall, type OpenCall } from '../shared/evidence/open-calls';
import { keyOfTurn, noteTurn, ofOtherTurns } from '../shared/evidence/other-turns';
import { AgentRuns } from '../shared/evidence/run-data';
import { surroundingsReader } from '../shared/evidence/surroundings';
import { executionOf, workflowOf } from '../shared/origin';
import type { TurnKey } from '../shared/runner/state';
import { storeFor } from '../shared/store';
import { mcpSession, servesMcp } from './mcp';
import { requesterOf, type LoopContext, type Requester } from './requester';
import { settingsOf, type LoopSettings } from './settings';
import { nodeOf } from '../shared/node';

/** Whom an agent is working for, and what has been run for them. Sub-agents share their parent's. */
export class Conversation {
	/** Undefined behind an MCP server. */
	readonly requester?: Requester;
	readonly settings: LoopSettings;
	readonly owner: RunOwner;
	private readonly parent?: OpenCall;

	constructor(private readonly context: LoopContext) {
		const isServer = servesMcp(context);
		this.requester = isServer ? undefined : requesterOf(context);
		this.parent = isServer ? undefined : parentCall(context);
		if (this.parent) this.parent.runs ??= [];
		this.settings = settingsOf(context, this.requester, this.parent);
		const execution = isServer
			? { workflowId: workflowOf(context).id, executionId: mcpSession(context) }
			: executionOf(context);
		this.owner = { ...execution, sessionKey: this.settings.sessionKey };
	}

	/** The item of the agent on the main wire, which no model in the loop has written to. */
	get item(): IDataObject | undefined {
		return this.requester?.items[this.requester.itemIndex ?? 0]?.json;
	}

	/** What the next call is judged by. */
	async source(policy?: Policy): Promise<Omit<RequestSource, 'readings'>> {
		const { userMessage, trusted } = this.settings;
		const inherited = (await this.parent?.earlierRuns()) ?? [];
		const runs = [...inherited, ...(await this.unprotectedRuns())];
		const transcript = { runs, userTexts: userMessage ? [userMessage] : [] };
		const given = new Set(inherited.map(({ id }) => id));
		const isOthers = this.othersRuns();
		return {
			evidence: () => ({ transcript, trusted: trusted() }),
			surroundings: policy?.tracesOrigin ? await this.surroundings() : undefined,
			conversation: this.owner,
			leavesOut: (run) => (run.id !== undefined && given.has(run.id)) || isOthers(run),
		};
	}

	/** All that `source` gives, for a sub-agent in another workflow, which may have another store. */
	async runs(): Promise<Run[]> {
		const { evidence, leavesOut } = await this.source();
		const stored = await (await storeFor(this.context)).runs(this.owner);
		const { transcript } = evidence();
		return [
			...stored.filter((run) => !leavesOut?.(run)),
			...('runs' in transcript ? transcript.runs : []),
		];
	}

	add(runs: Run[]): void {
		this.parent?.runs?.push(...runs);
		if (this.requester) noteTurn(this.context, runs, turnKeyOf(this.requester));
	}

	/** Where the agent does not say which item a call is for, all its items count. */
	private async surroundings(): Promise<RequestSource['surroundings']> {
		const around = await surroundingsReader(this.context);
		const { items = [], itemIndex, source } = this.requester ?? {};
		const indexes = itemIndex === undefined ? [...items.keys()] : [itemIndex];
		return () =>
			around(
				indexes.map((index) => ({ source, index })),
				'before the model',
			);
	}

	/** Version 1 shares its runs between all the items of an execution, and says so. */
	private othersRuns(): NonNullable<RequestSource['leavesOut']> {
		const { context, requester } = this;
		if (!requester || nodeOf(context).typeVersion < 2) return () => false;
		const earlier = turnFinder(context)({
			source: requester.source,
			index: requester.itemIndex ?? 0,
		});
		return ofOtherTurns(context, [...earlier.map(keyOfTurn), turnKeyOf(requester)], this.owner);
	}

	/** A lookup may hang on an agent itself. Among several items, n8n does not say whose it was. */
	private async unprotectedRuns(): Promise<Run[]> {
		if (this.requester?.items.length !== 1) return [];
		return (await AgentRuns.of(this.context)).unprotectedSoFar({ ...this.requester, itemIndex: 0 });
	}
}

const turnKeyOf = ({ node, runIndex, itemIndex }: Requester): TurnKey => [
	node.name,
	runIndex,
	itemIndex ?? null,
];
