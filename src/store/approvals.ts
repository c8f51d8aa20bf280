import type { Keyring } from '../core/trail/keys';
import { AttachmentTable } from './attachments';
import { indexed, queryRows, type Sql } from './database';
import { StoreError } from './error';
import { KEPT_FOR } from './expiry';
import { sessionOf } from './runs';
import { APPROVALS } from './schema';
import { Sealer } from './sealer';
import type { Approval, Settlement } from './store';

/** Calls under review. Only what is sealed counts: the other columns merely find it. */
export class Approvals {
	private readonly sealer: Sealer<Approval>;
	private readonly attachments: AttachmentTable;

	constructor(keyring: Keyring) {
		this.sealer = new Sealer(keyring, 'approvals');
		this.attachments = new AttachmentTable(keyring);
	}

	/** A call that is offered twice keeps its first approval, so a settled one stays settled. */
	async add(sql: Sql, approvals: readonly Approval[], now: number): Promise<void> {
		if (approvals.length === 0) return;
		await this.attachments.add(sql, approvals, now);
		await queryRows(
			sql,
			(
				tuples,
			) => `INSERT INTO ${APPROVALS} (call_id, execution_id, session, status, expires, sealed)
				VALUES ${tuples} ON CONFLICT (call_id) DO NOTHING`,
			approvals.map((approval) => [
				indexed(approval.callId),
				indexed(approval.executionId),
				sessionOf(approval),
				...this.stateOf({ ...approval, attachments: undefined }, now),
			]),
		);
	}

	async of(sql: Sql, workflowId: string, executionId: string): Promise<Approval[]> {
		const found = await this.find(sql, 'execution_id', executionId);
		const own = found.filter(
			(one) => one.workflowId === workflowId && one.executionId === executionId,
		);
		const attachments = own.length > 0 ? await this.attachments.of(sql, executionId) : undefined;
		return attachments?.size ? own.map((approval) => ({ ...approval, attachments })) : own;
	}

	/** Changes nothing, and answers false, unless every one of them is still pending. */
	async settle(sql: Sql, settlements: readonly Settlement[], now: number): Promise<boolean> {
		const settled = new Map<string, Approval>();
		for (const { callId, status } of settlements) {
			const [found] = await this.find(sql, 'call_id', callId);
			if (found?.callId !== callId || found.status !== 'pending' || settled.has(callId))
				return false;
			settled.set(callId, { ...found, status });
		}
		for (const [callId, approval] of settled) {
			await sql.query(
				`UPDATE ${APPROVALS} SET status = ?, expires = ?, sealed = ? WHERE call_id = ?`,
				[...this.stateOf(approval, now), indexed(callId)],
			);
		}
		return true;
	}

	private stateOf(approval: Approval, now: number) {
		const { status } = approval;
		const keptFor = status === 'pending' ? KEPT_FOR.pendingApproval : KEPT_FOR.settledApproval;
		return [status, now + keptFor, this.sealer.seal(approval)];
	}

	private async find(sql: Sql, column: string, value: string): Promise<Approval[]> {
		const rows = await sql.query<{ sealed: string }>(
			`SELECT sealed FROM ${APPROVALS} WHERE ${column} = ? ORDER BY id`,
			[indexed(value)],
		);
		return rows.map(({ sealed }) => {
			const approval = this.sealer.open(sealed);
			if (approval) return approval;
			throw new StoreError(
				'A stored approval cannot be opened: it was edited, or sealed with another key. If the signing key was changed, add the earlier private key to the retired keys.',
			);
		});
	}
}
