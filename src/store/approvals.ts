import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Keyring } from '../core/trail/keys';
import { AttachmentTable } from './attachments';
import { indexed, queryRows, type Sql } from './database';
import { StoreError } from './error';
import { KEPT_FOR } from './expiry';
import { sessionOf } from './runs';
import { APPROVALS } from './schema';
import { Sealer } from './sealer';
import type { Approval, Likeness, RunOwner } from './store';

const ROWS_PER_TURN = 200;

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
			(tuples) => `INSERT INTO ${APPROVALS}
				(call_id, execution_id, session, action, thread, created, status, unfinished, expires, sealed)
				VALUES ${tuples} ON CONFLICT (call_id) DO NOTHING`,
			approvals.map((approval) => [
				indexed(approval.callId),
				indexed(approval.executionId),
				sessionOf(approval),
				approval.likeness?.action ?? null,
				approval.likeness?.thread ?? null,
				Math.floor(approval.createdAt),
				...this.stateOf(approval, now),
			]),
		);
	}

	async revise(sql: Sql, approvals: readonly Approval[], now: number): Promise<void> {
		for (const approval of approvals) {
			await sql.query(
				`UPDATE ${APPROVALS} SET status = ?, unfinished = ?, expires = ?, sealed = ? WHERE call_id = ?`,
				[...this.stateOf(approval, now), indexed(approval.callId)],
			);
		}
	}

	async of(sql: Sql, workflowId: string, executionId: string): Promise<Approval[]> {
		const found = await this.find(sql, (ids) => `execution_id IN (${ids})`, [indexed(executionId)]);
		const own = found.filter(
			(one) => one.workflowId === workflowId && one.executionId === executionId,
		);
		return await this.attached(sql, own);
	}

	async ofSession(sql: Sql, owner: RunOwner, limit: number): Promise<Approval[]> {
		const found = await this.find(
			sql,
			(session) => `id IN (SELECT id FROM ${APPROVALS}
				WHERE session IN (${session}) ORDER BY id DESC LIMIT ${Math.trunc(limit)})`,
			[sessionOf(owner) ?? []].flat(),
		);
		return found.filter((one) => sessionOf(one) === sessionOf(owner));
	}

	async held(sql: Sql, callIds: readonly string[]): Promise<Approval[]> {
		const wanted = new Set(callIds);
		const found = await this.find(sql, (ids) => `call_id IN (${ids})`, callIds.map(indexed));
		return found.filter(({ callId }) => wanted.has(callId));
	}

	async alike(sql: Sql, likenesses: readonly Likeness[]): Promise<Approval[]> {
		const waiting = await this.find(
			sql,
			(threads) => `thread IN (${threads}) AND unfinished = 1`,
			likenesses.flatMap(({ thread }) => thread ?? []),
		);
		const approved = await this.find(
			sql,
			(actions) => `id IN (SELECT max(id) FROM ${APPROVALS}
				WHERE action IN (${actions}) AND status = 'approved' GROUP BY action)`,
			likenesses.map(({ action }) => action),
		);
		return [...waiting, ...approved];
	}

	/** One that cannot be opened is left out, so that it does not hide the others. */
	async unfinished(sql: Sql, after: string, limit: number): Promise<Map<string, Approval[]>> {
		const rows = await sql.query<{ execution_id: string; sealed: string }>(
			`SELECT execution_id, sealed FROM ${APPROVALS} WHERE unfinished = 1 AND execution_id IN (
				SELECT DISTINCT execution_id FROM ${APPROVALS} WHERE unfinished = 1 AND execution_id > ?
				ORDER BY execution_id LIMIT ?
			) ORDER BY execution_id, id`,
			[after, limit],
		);
		const found = new Map(rows.map((row): [string, Approval[]] => [row.execution_id, []]));
		for (const [index, row] of rows.entries()) {
			if (index % ROWS_PER_TURN === ROWS_PER_TURN - 1) await nextTurn();
			const approval = this.sealer.open(row.sealed);
			if (approval) found.get(row.execution_id)?.push(approval);
		}
		return found;
	}

	/** One that cannot be opened is left out here too. */
	async pending(sql: Sql, limit: number, afterCall = ''): Promise<Approval[]> {
		const rows = await sql.query<{ sealed: string }>(
			`SELECT sealed FROM ${APPROVALS} WHERE status = 'pending'
			AND id > COALESCE((SELECT id FROM ${APPROVALS} WHERE call_id = ?), 0) ORDER BY id LIMIT ?`,
			[indexed(afterCall), limit],
		);
		return rows.flatMap(({ sealed }) => this.sealer.open(sealed) ?? []);
	}

	/** The same approvals, with the values that they refer to. */
	async attached(sql: Sql, approvals: Approval[]): Promise<Approval[]> {
		const byExecution = new Map<string, Approval['attachments']>();
		for (const executionId of new Set(approvals.map((one) => one.executionId))) {
			byExecution.set(executionId, await this.attachments.of(sql, executionId));
		}
		return approvals.map((approval) => {
			const attachments = byExecution.get(approval.executionId);
			return attachments?.size ? { ...approval, attachments } : approval;
		});
	}

	private stateOf(approval: Approval, now: number) {
		const isPending = approval.status === 'pending';
		const { unfinished = isPending } = approval;
		const keptFor = unfinished || isPending ? KEPT_FOR.pendingApproval : KEPT_FOR.settledApproval;
		const sealed = this.sealer.seal({ ...approval, attachments: undefined });
		return [approval.status, Number(unfinished), now + keptFor, sealed];
	}

	private async find(sql: Sql, where: (list: string) => string, values: readonly string[]) {
		const rows = await queryRows<{ sealed: string }>(
			sql,
			(list) => `SELECT sealed FROM ${APPROVALS} WHERE ${where(list)} ORDER BY id`,
			[...new Set(values)].map((value) => [value]),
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
