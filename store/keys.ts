import { randomUUID, type KeyObject } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { generateKey, Keyring, parseKeys } from '../core/trail/keys';
import { messageOf } from '../core/text';
import { codeOf, StoreError } from './error';

export const KEY_FILE = 'signing-key.pem';

export interface SigningKeySettings {
	/** An Ed25519 private key: PEM, or the one line inside it. */
	privateKey: string;
	/** Earlier keys, in the same form. A public key serves the trail, but opens no approval. */
	retiredKeys?: string;
}

const MAKE_ONE = 'Make one with "agent-gates keys generate".';

export function keyringOf({ privateKey, retiredKeys = '' }: SigningKeySettings): Keyring {
	const keys = readKeys(privateKey, 'The signing key', MAKE_ONE);
	if (keys.length === 0) throw new StoreError(`The signing key is empty. ${MAKE_ONE}`);
	if (keys[0].type !== 'private') {
		throw new StoreError('The signing key is a public key. Give the private key instead.');
	}
	const retired = readKeys(retiredKeys, 'A retired key', 'Separate the keys with spaces.');
	return new Keyring(keys[0], [...keys.slice(1), ...retired]);
}

export function readKeys(text: string, what: string, fix: string): KeyObject[] {
	const parsed = parseKeys(text);
	if ('keys' in parsed) return parsed.keys;
	throw new StoreError(`${what} cannot be read: ${parsed.problem}. ${fix}`);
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
export function ensureKeyFile(folder: string): string {
	const existing = readKeyFile(folder);
	if (existing !== undefined) return existing;
	publish(join(folder, KEY_FILE), generateKey(), (draft, file) => {
		try {
			fs.linkSync(draft, file);
		} catch (error) {
			if (codeOf(error) === 'EEXIST') return;
			// Some shared folders have no hard links. An exclusive copy also has a single winner.
			fs.copyFileSync(draft, file, fs.constants.COPYFILE_EXCL);
		}
	});
	return ensureKeyFile(folder);
}

/** Puts a new key in front of the present ones. */
export function rotateKeyFile(folder: string): void {
	publish(join(folder, KEY_FILE), generateKey() + ensureKeyFile(folder), fs.renameSync);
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

export function folderError(folder: string, error: unknown): StoreError {
	const fix =
		codeOf(error) === 'ENOSPC'
			? 'Free some space on the disk.'
			: 'It must be a folder that this user can read and write.';
	return new StoreError(`The store's folder ${folder} cannot be used: ${messageOf(error)}. ${fix}`);
}
