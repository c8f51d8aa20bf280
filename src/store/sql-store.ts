import type { KeyObject } from 'node:crypto';
import type { Charge } from '../core/limits/charge';
import type { AuditRecord } from '../core/record';
import { messageOf } from '../base/text';
import type { Keyring } from '../core/trail/keys';
import { HOUR } from '../core/trail/tally';
import type { Verification } from '../core/trail/verifier';
import { Approvals } from './approvals';
import type { Database } from './database';
import { DAY, deleteExpired } from './expiry';
import { Runs } from './runs';
import { chargeCalls } from './spending';
import type * as contract from './store';
import { TrailReader } from './trail-reader';
import { TrailWriter } from './trail-writer';

/** How much one transaction of housekeeping removes, so that no gate waits long for it. */
const PRUNE_STEP = 1000;

/** The store, on either database. */
export class SqlStore implements contract.Store {
	readonly receiptKeys: readonly KeyObject[];
	private readonly trail: TrailReader;
	private readonly writer: TrailWriter;
	private readonly approvalTable: Approvals;
	private readonly runTable: Runs;
	private nextTidying = 0;

	constructor(
		private readonly database: Database,
		private readonly keyring: Keyring,
		private readonly retentionDays?: number,
	) {
		this.receiptKeys = keyring.derive('receipts');
		this.trail = new TrailReader(database);
		this.writer = new TrailWriter(database, keyring);
		this.approvalTable = new Approvals(keyring);
		this.runTable = new Runs(keyring);
	}

	async commit({ records, approvals = [], runs = [] }: contract.Commit): Promise<void> {
		const now = Date.now();
		if (now >= this.nextTidying) await this.tidy(now, PRUNE_STEP + records.length + runs.length);
		await this.database.write(async (sql) => {
			await this.writer.append(sql, records, now);
			await this.approvalTable.add(sql, approvals, now);
			await this.runTable.add(sql, runs, now);
		});
	}

	async charge(calls: Charge[][], now: number): Promise<Array<number | undefined>> {
		if (calls.every((charges) => charges.length === 0)) return calls.map(() => undefined);
		return this.database.write((sql) => chargeCalls(sql, calls, now));
	}

	async search(filter: contract.RecordFilter, limit: number): Promise<AuditRecord[]> {
		return (await this.trail.newest(filter, limit)).map(({ record }) => record);
	}

	runs(of: contract.RunOwner): Promise<contract.StoredRun[]> {
		return this.runTable.of(this.database, of);
	}

	approvals(of: { workflowId: string; executionId: string }): Promise<contract.Approval[]> {
		return this.approvalTable.of(this.database, of.workflowId, of.executionId);
	}

	settle(settlements: contract.Settlement[], records: AuditRecord[]): Promise<boolean> {
		const now = Date.now();
		return this.database.write(async (sql) => {
			const settled = await this.approvalTable.settle(sql, settlements, now);
			if (settled) await this.writer.append(sql, records, now);
			return settled;
		});
	}

	verify(options: Partial<contract.VerifyOptions> = {}): Promise<Verification> {
		return this.trail.verify({
			...options,
			publicKeys: options.publicKeys ?? this.keyring.publicKeys,
		});
	}

	async prune(before: number): Promise<number> {
		let pruned = 0;
		for (let more = true; more; ) {
			const step = await this.pruneStep(before, PRUNE_STEP * 10, Date.now());
			pruned += step.pruned;
			more = step.more;
		}
		return pruned;
	}

	close(): Promise<void> {
		return this.database.close();
	}

	/** Housekeeping rides on a commit once an hour, and on every commit while it is behind. */
	private async tidy(now: number, limit: number): Promise<void> {
		this.nextTidying = now + HOUR;
		const before = this.retentionDays && now - this.retentionDays * DAY;
		try {
			if ((await this.pruneStep(before, limit, now)).more) this.nextTidying = 0;
		} catch (error) {
			// Old data that cannot be removed is no reason to stop a good call.
			process.emitWarning(`Old data was not removed. ${messageOf(error)}`, 'AgentGatesWarning');
		}
	}

	private async pruneStep(before: number | undefined, limit: number, now: number) {
		const expiredRemain = await this.database.write((sql) => deleteExpired(sql, now, limit));
		const pruned =
			before === undefined
				? 0
				: await this.database.write((sql) => this.writer.prune(sql, before, limit, now));
		return { pruned, more: expiredRemain || pruned >= limit };
	}
}
