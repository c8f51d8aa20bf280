import type { Finding } from '../../../../base/finding';
import type { Operation, Permission, SqlFacts } from '../facts';
import { reasons } from '../reasons';

const CHANGES: Record<Exclude<Permission, 'read'>, string> = {
	insert: 'adds rows',
	update: 'changes rows',
	delete: 'removes rows',
	ddl: 'changes the schema or empties a table',
};

export function operationRule(allow: readonly Permission[], requireWhere: boolean) {
	const onlyReads = allow.every((permission) => permission === 'read');
	const mayLock = allow.includes('update') || allow.includes('delete');

	function judge({ kind, label, everyRow }: Operation): Finding | undefined {
		if (kind === 'outside') {
			const message = `${label} reaches files or runs code, which the guard never permits.`;
			return reasons.finding('sql.outside', message);
		}
		if (kind === 'other') {
			const message = `${label} is not a read, a change of rows or a change of tables, so no value of "allow" permits it.`;
			return reasons.finding('sql.statement', message);
		}
		if (kind === 'lock') {
			const message = `${label} locks rows, and this tool may neither update nor delete.`;
			return mayLock ? undefined : reasons.finding('sql.lock', message);
		}
		if (!allow.includes(kind))
			return kind === 'read' ? refuseRead(label) : refuseWrite(kind, label);
		if (!everyRow || !requireWhere) return undefined;
		const message = `${label} has no condition that singles out rows. To permit that, turn "requireWhere" off.`;
		return reasons.finding('sql.every-row', message);
	}

	function refuseRead(label: string): Finding {
		return reasons.finding('sql.read', `${label} reads data. To permit it, add "read" to "allow".`);
	}

	function refuseWrite(kind: keyof typeof CHANGES, label: string): Finding {
		if (!onlyReads) {
			const message = `${label} ${CHANGES[kind]}. To permit it, add "${kind}" to "allow".`;
			return reasons.finding('sql.write', message);
		}
		return reasons.finding('sql.write', `${label} changes data, and this tool may only read.`, {
			feedback: 'It would change data. Send a read-only query.',
		});
	}

	return ({ operations }: SqlFacts) => operations.flatMap((operation) => judge(operation) ?? []);
}
