import type { DatabaseDialect } from '../database';
import { APPROVALS, ATTACHMENTS } from '../schema';

/** Held calls refer to their conversation's runs and to shared values, in place of copies. */
export const sharedEvidence = ({ countingKey }: DatabaseDialect) => [
	`ALTER TABLE ${APPROVALS} ADD COLUMN session TEXT`,
	`CREATE INDEX ${APPROVALS}_session ON ${APPROVALS} (session)`,

	`CREATE TABLE ${ATTACHMENTS} (id ${countingKey}, execution_id TEXT NOT NULL,
		digest TEXT NOT NULL, expires BIGINT NOT NULL, sealed TEXT NOT NULL,
		UNIQUE (execution_id, digest))`,
	`CREATE INDEX ${ATTACHMENTS}_expires ON ${ATTACHMENTS} (expires)`,
];
