import type { KeyObject } from 'node:crypto';
import type { AuditRecord } from '../core/record';
import type { Keyring } from '../core/trail/keys';
import type { Verification } from '../core/trail/verifier';
import { Approvals } from './approvals';
import type { Database } from './database';
import { TrailFeed } from './feed';
import { History } from './history';
import { Housekeeping } from './housekeeping';
import { readPauses, writePause } from './pauses';
import { Runs } from './runs';
import { chargeCalls } from './spending';
import type * as contract from './store';
import { TrailReader } from './trail-reader';
import { TrailWriter } from './trail-writer';

/** The store, on either database. */
export class SqlStore implements contract.Store {
	readonly receiptKeys: readonly KeyObject[];
	readonly publicKeys: Keyring['publicKeys'];
	readonly feed: contract.Feed;
	readonly trail: TrailReader;
	readonly history: History;
	private readonly writer: TrailWriter;
	private readonly approvalTable: Approvals;
	private readonly runTable: Runs;
	private readonly housekeeping: Housekeeping;
	/** Housekeeping removes more rows than a commit adds, so that it catches up. */
	private lastWritten = 0;

	constructor(
		private readonly database: Database,
		private readonly keyring: Keyring,
		retentionDays?: number,
	) {
		this.receiptKeys = keyring.derive('receipts');
		this.publicKeys = keyring.publicKeys;
		this.trail = new TrailReader(database);
		this.history = new History(database);
		this.feed = new TrailFeed(this.trail, keyring);
		this.writer = new TrailWriter(database, keyring);
		this.approvalTable = new Approvals(keyring);
		this.runTable = new Runs(keyring);
		this.housekeeping = new Housekeeping(database, this.writer, retentionDays);
	}

	async transaction<Result>(work: (books: contract.Books) => Promise<Result>): Promise<Result> {
		await this.housekeeping.tidy(Date.now(), this.lastWritten);
		return await this.database.write((sql) => {
			const now = Date.now();
			return work({
				pauses: (workflowId) => readPauses(sql, workflowId),
				setPause: (workflowId, pause) => writePause(sql, workflowId, pause),
				charge: (calls, time) => chargeCalls(sql, calls, time),
				held: (callIds) => this.approvalTable.held(sql, callIds),
				alike: (likenesses) => this.approvalTable.alike(sql, likenesses),
				revise: (approvals) => this.approvalTable.revise(sql, approvals, now),
				commit: async ({ records, approvals = [], runs = [] }) => {
					await this.writer.append(sql, records, now);
					await this.approvalTable.add(sql, approvals, now);
					await this.runTable.add(sql, runs, now);
					this.lastWritten = records.length + runs.length;
				},
			});
		});
	}

	commit(commit: contract.Commit): Promise<void> {
		return this.transaction((books) => books.commit(commit));
	}

	async search(filter: contract.RecordFilter, limit: number): Promise<AuditRecord[]> {
		return (await this.trail.newest(filter, limit)).map(({ record }) => record);
	}

	runs(of: contract.RunQuery): Promise<contract.StoredRun[]> {
		return this.runTable.of(this.database, of);
	}

	approvals(of: { workflowId: string; executionId: string }): Promise<contract.Approval[]> {
		return this.approvalTable.of(this.database, of.workflowId, of.executionId);
	}

	approvalsOfSession(of: contract.RunOwner, limit: number): Promise<contract.Approval[]> {
		return this.approvalTable.ofSession(this.database, of, limit);
	}

	async held(callIds: readonly string[], options?: { attachments: boolean }) {
		const held = await this.approvalTable.held(this.database, callIds);
		return options?.attachments ? await this.approvalTable.attached(this.database, held) : held;
	}

	pending(limit: number, afterCall?: string): Promise<contract.Approval[]> {
		return this.approvalTable.pending(this.database, limit, afterCall);
	}

	unfinished(afterExecution: string, limit: number): Promise<Map<string, contract.Approval[]>> {
		return this.approvalTable.unfinished(this.database, afterExecution, limit);
	}

	verify(options: Partial<contract.VerifyOptions> = {}): Promise<Verification> {
		return this.trail.verify({
			...options,
			publicKeys: options.publicKeys ?? this.keyring.publicKeys,
		});
	}

	prune(before: number): Promise<number> {
		return this.housekeeping.prune(before);
	}

	close(): Promise<void> {
		return this.database.close();
	}
}
