import { APPROVALS, READERS } from '../schema';

/** Held calls are found by what they do and by whether they have ended, and the trail has readers. */
export const followedCalls = () => [
	`ALTER TABLE ${APPROVALS} ADD COLUMN action TEXT`,
	`ALTER TABLE ${APPROVALS} ADD COLUMN thread TEXT`,
	`ALTER TABLE ${APPROVALS} ADD COLUMN unfinished BIGINT NOT NULL DEFAULT 0`,
	`UPDATE ${APPROVALS} SET unfinished = 1 WHERE status = 'pending'`,
	`CREATE INDEX ${APPROVALS}_action ON ${APPROVALS} (action, status, id)`,
	`CREATE INDEX ${APPROVALS}_thread ON ${APPROVALS} (thread, unfinished)`,
	`CREATE INDEX ${APPROVALS}_unfinished ON ${APPROVALS} (unfinished, execution_id)`,

	`CREATE TABLE ${READERS} (name TEXT PRIMARY KEY, expires BIGINT NOT NULL, sealed TEXT NOT NULL)`,
];
