import type { DatabaseDialect } from '../database';
import { APPROVALS, COUNTS, HOURS, PAUSES, PRUNED, SORTS, TERMS } from '../schema';

/** Pauses, the counts of pruned records, and the index that the console builds as it is used. */
export const oversight = ({ numberKey, keyedTable }: DatabaseDialect) => [
	`ALTER TABLE ${APPROVALS} ADD COLUMN created BIGINT`,
	`CREATE TABLE ${PAUSES} (scope TEXT PRIMARY KEY, pause TEXT NOT NULL) ${keyedTable}`,
	`CREATE TABLE ${PRUNED} (name TEXT PRIMARY KEY, count BIGINT NOT NULL) ${keyedTable}`,

	`CREATE TABLE ${SORTS} (id TEXT PRIMARY KEY, sort TEXT NOT NULL) ${keyedTable}`,
	`CREATE TABLE ${TERMS} (term TEXT, last_seq BIGINT, PRIMARY KEY (term, last_seq)) ${keyedTable}`,
	`CREATE TABLE ${COUNTS} (span BIGINT, start BIGINT, sort TEXT, count BIGINT NOT NULL,
		PRIMARY KEY (span, start, sort)) ${keyedTable}`,
	`CREATE TABLE ${HOURS} (start ${numberKey}, first_batch BIGINT NOT NULL, last_batch BIGINT NOT NULL)`,
	`CREATE INDEX ${HOURS}_last_batch ON ${HOURS} (last_batch)`,
];
