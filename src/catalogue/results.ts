import type { ResultShape } from '../core/action';

export type ResultName = 'rows' | 'returnedRows' | 'okFlag' | 'smtp';

export const RESULTS: Record<ResultName, ResultShape> = {
	/** Rows of a sheet or a table. SQL Server and MySQL count the rows that they changed. */
	rows: {
		holdsData: true,
		unchanged: [
			{ rowsAffected: 0 },
			{ data: { affectedRows: 0 } },
			{ deletedCount: 0 },
			{ message: 'Query executed successfully, but no rows were affected' },
		],
	},
	/** A statement that returns the rows it changed. With none, the node still reports success. */
	returnedRows: { holdsData: true, unchanged: [{ success: true }] },
	/** Slack and Telegram. A message that they hand back is no report on the call. */
	okFlag: { holdsData: true, failed: [{ ok: false }] },
	/** A mail server lists the recipients that it took. */
	smtp: { failed: [{ accepted: [] }] },
};
