import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';

const SCRIPT = `
const { DatabaseSync } = require('node:sqlite');
const database = new DatabaseSync(require('node:worker_threads').workerData);
database.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_checkpoint(PASSIVE)');
database.close();`;

/**
 * Copies the log into the database on another thread, which takes as long as the commit did.
 * It never fails: the log is durable, and SQLite copies it by itself once it has grown further.
 */
export async function checkpointAside(file: string): Promise<void> {
	try {
		// In this mode SQLite does not make a file that has gone.
		const workerData = `${pathToFileURL(file)}?mode=rw`;
		const options = { eval: true, workerData, execArgv: ['--no-warnings'] };
		await once(new Worker(SCRIPT, options), 'exit');
	} catch {
		// If the disk is at fault, the next write says so.
	}
}
