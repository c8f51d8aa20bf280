import type { JsonValue } from '../base/json/value';
import type { Keyring } from '../core/trail/keys';
import { indexed, queryRows, type Sql } from './database';
import { KEPT_FOR } from './expiry';
import { ATTACHMENTS } from './schema';
import { Sealer } from './sealer';
import type { Approval } from './store';

/** The values that an execution's held calls refer to. Each is kept once, while any of them is. */
export class AttachmentTable {
	private readonly sealer: Sealer<[digest: string, value: JsonValue]>;

	constructor(keyring: Keyring) {
		this.sealer = new Sealer(keyring, 'attachments');
	}

	async add(sql: Sql, approvals: readonly Approval[], now: number): Promise<void> {
		const shared = new Map(
			approvals.map(({ attachments, executionId }) => [attachments, executionId]),
		);
		await queryRows(
			sql,
			(tuples) => `INSERT INTO ${ATTACHMENTS} (execution_id, digest, expires, sealed)
				VALUES ${tuples} ON CONFLICT (execution_id, digest) DO NOTHING`,
			[...shared].flatMap(([attachments = [], executionId]) =>
				[...attachments].map((entry) => [
					indexed(executionId),
					indexed(entry[0]),
					now + KEPT_FOR.settledApproval,
					this.sealer.seal(entry),
				]),
			),
		);
	}

	/** One that cannot be opened is left out, and whoever needs it says so. */
	async of(sql: Sql, executionId: string): Promise<Map<string, JsonValue>> {
		const rows = await sql.query<{ sealed: string }>(
			`SELECT sealed FROM ${ATTACHMENTS} WHERE execution_id = ?`,
			[indexed(executionId)],
		);
		return new Map(rows.map(({ sealed }) => this.sealer.open(sealed)).filter((entry) => !!entry));
	}
}
