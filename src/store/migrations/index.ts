import type { DatabaseDialect } from '../database';
import { budgetClocks } from './budget-clocks';
import { firstTables } from './first-tables';
import { followedCalls } from './followed-calls';
import { oversight } from './oversight';
import { sharedEvidence } from './shared-evidence';

/** The statements that take a store from one format to the next. They run in a transaction. */
export type Migration = (dialect: DatabaseDialect) => string[];

/** A store's format is the number of these that it has had. Add a new one at the end. */
export const MIGRATIONS: readonly Migration[] = [
	// Released.
	firstTables,
	// Not yet released.
	budgetClocks,
	sharedEvidence,
	followedCalls,
	oversight,
];
