import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../base/text';
import { generateKey } from '../core/trail/keys';
import { codeOf, StoreError } from './error';
import { readKeys, type SigningKeySettings } from './keys';
import { loadSqlite } from './sqlite/file';

export const DATABASE_FILE = 'store.sqlite';
export const KEY_FILE = 'signing-key.pem';

/**
 * Makes the embedded store's files on first use. The answer changes when the key is rotated or
 * the database is replaced, so that a running n8n notices both.
 */
export function prepareFolder(folder: string, withKey: boolean): unknown[] {
	loadSqlite();
	const [databaseFile, keyFile] = [join(folder, DATABASE_FILE), join(folder, KEY_FILE)];
	try {
		let database = fs.statSync(databaseFile, { throwIfNoEntry: false });
		if (!database) {
			fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
			// The key comes first, so a database without one has lost it.
			if (withKey) ensureKeyFile(folder);
			// SQLite would make the file readable by all. Its side files take the same mode.
			fs.writeFileSync(databaseFile, '', { flag: 'a', mode: 0o600 });
			database = fs.statSync(databaseFile);
		}
		const key = fs.statSync(keyFile, { throwIfNoEntry: false });
		return [folder, database.ino, key?.ino, key?.mtimeMs];
	} catch (error) {
		throw error instanceof StoreError ? error : folderError(folder, error);
	}
}

export function embeddedKey(folder: string): SigningKeySettings {
	const file = join(folder, KEY_FILE);
	const privateKey = readKeyFile(folder);
	if (privateKey === undefined) {
		throw new StoreError(
			`The store's key ${file} is missing. Restore it from a backup, or move the folder away to start a new trail.`,
		);
	}
	readKeys(privateKey, `The key file ${file}`, 'Restore it from a backup.');
	return { privateKey };
}

/** The keys in a store's folder, the current one first, or undefined if there are none yet. */
export function readKeyFile(folder: string): string | undefined {
	const file = join(folder, KEY_FILE);
	let text: string;
	try {
		text = fs.readFileSync(file, 'utf8');
	} catch (error) {
		if (codeOf(error) === 'ENOENT') return undefined;
		throw folderError(folder, error);
	}
	if (text.trim() !== '') return text;
	throw new StoreError(`The key file ${file} is empty. Restore it from a backup.`);
}

/** Makes the key on first use. Of several processes that try at once, all get the same one. */
function ensureKeyFile(folder: string): void {
	if (readKeyFile(folder) !== undefined) return;
	publish(join(folder, KEY_FILE), generateKey(), (draft, file) => {
		try {
			fs.linkSync(draft, file);
		} catch (error) {
			if (codeOf(error) === 'EEXIST') return;
			// Some shared folders have no hard links. An exclusive copy also has a single winner.
			fs.copyFileSync(draft, file, fs.constants.COPYFILE_EXCL);
		}
	});
}

/** Puts a new key in front of the present ones. */
export function rotateKeyFile(folder: string): void {
	publish(join(folder, KEY_FILE), generateKey() + embeddedKey(folder).privateKey, fs.renameSync);
}

/** Writes a file that only its owner can read, and that appears whole and durable or not at all. */
function publish(file: string, text: string, move: (draft: string, file: string) => void): void {
	const draft = `${file}.${randomUUID()}`;
	try {
		try {
			fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
			move(draft, file);
		} finally {
			fs.rmSync(draft, { force: true });
		}
		if (process.platform === 'win32') return;
		const folder = fs.openSync(dirname(file), 'r');
		fs.fsyncSync(folder);
		fs.closeSync(folder);
	} catch (error) {
		throw folderError(dirname(file), error);
	}
}

function folderError(folder: string, error: unknown): StoreError {
	const fix =
		codeOf(error) === 'ENOSPC'
			? 'Free some space on the disk.'
			: 'It must be a folder that this user can read and write.';
	return new StoreError(`The store's folder ${folder} cannot be used: ${messageOf(error)}. ${fix}`);
}
