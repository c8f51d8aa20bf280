import { statfsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { grouped } from '../base/count';
import { messageOf } from '../base/text';
import type { PublicKey } from '../core/trail/keys';
import { headProblem } from '../core/trail/verifier';
import { KEY_FILE } from './folder';
import type { Store } from './store';
import type { TrailReader } from './trail-reader';

const MEGABYTE = 1024 * 1024;
const LOW_SPACE = 100 * MEGABYTE;

type State = Awaited<ReturnType<typeof readState>>;

/** Checks that take the same time on any trail. `folder` is that of an embedded store. */
export async function checkHealth(
	reading: Promise<State>,
	trusted: () => Promise<PublicKey[]>,
	folder: string | undefined,
) {
	const checks: Array<{ name: string; ok: boolean; message: string }> = [];
	/** A probe answers what it found, or throws what is wrong. */
	const check = async (name: string, probe: () => string | Promise<string>) => {
		try {
			checks.push({ name, ok: true, message: await probe() });
		} catch (error) {
			checks.push({ name, ok: false, message: messageOf(error) });
		}
	};

	await check('store', async () => `${(await reading).facts.store} can be read.`);
	const state = await reading.catch(() => undefined);
	if (state) await check('head', async () => probeHead(state, await trusted()));
	if (state && folder !== undefined) {
		await check('key', () => probeKey(join(folder, KEY_FILE)));
		await check('disk', () => probeDisk(folder));
	}
	return { facts: state?.facts, checks };
}

export function checkOpenStore({ trail, publicKeys }: Store) {
	const { location } = trail.database;
	const folder = isAbsolute(location) ? dirname(location) : undefined;
	return checkHealth(trail.frozen(readState), async () => [...publicKeys], folder);
}

export async function readState(trail: TrailReader) {
	const head = await trail.head();
	const facts = {
		store: trail.database.location,
		records: head ? head.end.seq - head.start.seq : 0,
		lastWrite: head?.time,
		pendingApprovals: await trail.pendingApprovals(),
	};
	return { facts, head, newest: (await trail.newest({}, 1)).at(0) };
}

function probeHead({ head, newest }: State, keys: PublicKey[]): string {
	if (!head && !newest) return 'The trail is still empty.';
	const problem = head && headProblem(head, keys.length > 0 ? keys : head.keys);
	if (problem) throw new Error(problem.message);
	if (!head || (newest ?? head.start).hash !== head.end.hash) {
		throw new Error('The trail does not end where its head says. Run "agent-gates verify".');
	}
	const doubt = keys.length > 0 ? '' : ' Give --public-key to check whose key that is.';
	return `Signed up to record ${head.end.seq} by ${head.keys[0]}.${doubt}`;
}

function probeKey(file: string): string {
	const found = statSync(file, { throwIfNoEntry: false });
	if (!found) throw new Error(`${file} is missing. Restore it from a backup.`);
	if (process.platform !== 'win32' && found.mode & 0o007) {
		throw new Error(`Other users can use ${file}. Run chmod 600 on it, and rotate the key.`);
	}
	return `${file} is closed to other users.`;
}

function probeDisk(folder: string): string {
	const { bavail, bsize } = statfsSync(folder);
	const free = `${grouped(Math.floor((bavail * bsize) / MEGABYTE))} MB are free.`;
	if (bavail * bsize >= LOW_SPACE) return free;
	throw new Error(`Only ${free} Once the disk is full, the gates allow nothing.`);
}
