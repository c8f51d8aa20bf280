import type { DatabaseDialect } from '../database';
import { APPROVALS, BATCHES, HEAD, RUNS, SPENDING, TALLIES } from '../schema';

/** Format 1. It is released, so it never changes. */
export const firstTables = ({ numberKey, countingKey, keyedTable }: DatabaseDialect) => [
	`CREATE TABLE ${HEAD} (id ${numberKey}, schema_version BIGINT NOT NULL, head TEXT)`,
	`INSERT INTO ${HEAD} VALUES (1, 1, NULL)`,

	`CREATE TABLE ${BATCHES} (last_seq ${numberKey}, workflow_id TEXT NOT NULL,
		execution_id TEXT NOT NULL, earliest BIGINT NOT NULL, latest BIGINT NOT NULL,
		entries TEXT NOT NULL)`,
	`CREATE INDEX ${BATCHES}_execution ON ${BATCHES} (execution_id, last_seq)`,

	`CREATE TABLE ${TALLIES} (hour BIGINT, name TEXT, count BIGINT NOT NULL,
		PRIMARY KEY (hour, name)) ${keyedTable}`,

	`CREATE TABLE ${APPROVALS} (id ${countingKey}, call_id TEXT NOT NULL UNIQUE,
		execution_id TEXT NOT NULL, status TEXT NOT NULL, expires BIGINT NOT NULL,
		sealed TEXT NOT NULL)`,
	`CREATE INDEX ${APPROVALS}_execution ON ${APPROVALS} (execution_id)`,
	`CREATE INDEX ${APPROVALS}_status ON ${APPROVALS} (status, id)`,
	`CREATE INDEX ${APPROVALS}_expires ON ${APPROVALS} (expires)`,

	`CREATE TABLE ${RUNS} (id ${countingKey}, execution_id TEXT NOT NULL, session TEXT,
		expires BIGINT NOT NULL, sealed TEXT NOT NULL)`,
	`CREATE INDEX ${RUNS}_execution ON ${RUNS} (execution_id)`,
	`CREATE INDEX ${RUNS}_session ON ${RUNS} (session, id)`,
	`CREATE INDEX ${RUNS}_expires ON ${RUNS} (expires)`,

	`CREATE TABLE ${SPENDING} (budget TEXT, time BIGINT, total_before TEXT NOT NULL,
		total_after TEXT NOT NULL, expires BIGINT NOT NULL, PRIMARY KEY (budget, time)) ${keyedTable}`,
	`CREATE INDEX ${SPENDING}_expires ON ${SPENDING} (expires)`,
];
