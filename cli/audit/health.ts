import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../core/text';
import type { Head } from '../../core/trail/head';
import type { PublicKey } from '../../core/trail/keys';
import { headProblem } from '../../core/trail/verifier';
import { KEY_FILE } from '../../store/folder';
import type { TrailReader } from '../../store/trail-reader';
import { defineCommand } from '../command';
import { print } from '../output';
import { storeOption, storePlace, withTrail } from '../store-option';
import { columns, jsonDocument } from '../terminal';
import { publicKeyOption, trustedKeys } from './key-options';

const MEGABYTE = 1024 * 1024;
const LOW_SPACE = 100 * MEGABYTE;

interface Check {
	name: string;
	ok: boolean;
	message: string;
}

interface Facts {
	store?: string;
	records?: number;
	lastWrite?: string;
	pendingApprovals?: number;
}

export const command = defineCommand({
	usage: '[--json] [--public-key KEY] [--store WHERE]',
	details:
		'It takes the same time on any trail, so a monitor can run it. "verify" reads every record.',
	options: { json: { help: 'Print one JSON object' }, ...publicKeyOption, ...storeOption },
	async run({ options }, io) {
		const place = storePlace(options, io);
		const named = options['public-key'];
		const checks: Check[] = [];
		const facts: Facts = {};
		/** A probe answers what it found, or throws what is wrong. */
		const check = async (name: string, probe: () => string | Promise<string>) => {
			try {
				checks.push({ name, ok: true, message: await probe() });
			} catch (error) {
				checks.push({ name, ok: false, message: messageOf(error) });
			}
		};

		await check('store', () =>
			withTrail(options, io, (live) =>
				live.frozen(async (trail) => {
					const head = await trail.head();
					facts.store = trail.database.location;
					facts.records = head ? head.end.seq - head.start.seq : 0;
					facts.lastWrite = head?.time;
					facts.pendingApprovals = await trail.pendingApprovals();
					await check('head', () => probeHead(trail, head, trustedKeys(named, place)));
					return `${facts.store} can be read.`;
				}),
			),
		);
		checks.reverse();
		if (facts.store !== undefined && 'folder' in place) {
			await check('key', () => probeKey(join(place.folder, KEY_FILE)));
			await check('disk', () => probeDisk(place.folder));
		}

		const ok = checks.every((one) => one.ok);
		const rows = checks.map((one) => [one.ok ? 'ok' : 'FAILED', one.name, one.message]);
		await print(io.stdout, options.json ? jsonDocument({ ok, ...facts, checks }) : columns(rows));
		return ok ? 0 : 1;
	},
});

async function probeHead(trail: TrailReader, head: Head | undefined, keys: PublicKey[]) {
	const [newest] = await trail.newest({}, 1);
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
	const free = `${Math.floor((bavail * bsize) / MEGABYTE).toLocaleString('en-US')} MB are free.`;
	if (bavail * bsize >= LOW_SPACE) return free;
	throw new Error(`Only ${free} Once the disk is full, the gates allow nothing.`);
}
