import { lstatSync, readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Host } from '../core/guards/kind';

/** As many as Linux follows before it gives up on a loop. */
const MOST_LINKS = 40;
const SEPARATOR = path.sep === '/' ? '/' : /[\\/]/;

/** n8n's `.n8n` folder, found as n8n finds it. */
export function n8nFolder(): string {
	const home = process.env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'];
	return path.resolve(process.env.N8N_USER_FOLDER ?? home ?? process.cwd(), '.n8n');
}

/** Where the embedded store and its key live. */
export function embeddedStoreFolder(): string {
	return path.join(n8nFolder(), 'agent-gates');
}

/** What the guards need to know of this machine. Make one per execution, not per item. */
export function describeHost(
	options: { protectedPaths?: string[]; ownUrls?: string[]; timeZone?: string } = {},
): Host {
	const { protectedPaths = [], ownUrls = [], timeZone } = options;
	const database = setting('DB_SQLITE_DATABASE');
	const databaseFiles = database
		? ['', '-wal', '-shm', '-journal'].map((suffix) => path.resolve(n8nFolder(), database + suffix))
		: [];
	const keyFile = setting('N8N_ENCRYPTION_KEY_FILE') ?? [];
	return {
		protectedPaths: [n8nFolder(), databaseFiles, keyFile, protectedPaths]
			.flat()
			.map((entry) => path.resolve(entry)),
		ownUrls: [...new Set([...configuredUrls(), ...ownUrls])],
		home: homedir(),
		workingFolder: process.cwd(),
		timeZone,
		realPath,
	};
}

function setting(name: string): string | undefined {
	return process.env[name]?.trim().replace(/^"(.*)"$/, '$1') || undefined;
}

function configuredUrls(): string[] {
	const urls = ['N8N_EDITOR_BASE_URL', 'N8N_WEBHOOK_URL', 'WEBHOOK_URL'].map(setting);
	const [host, port] = [setting('N8N_HOST'), setting('N8N_PORT')];
	if (host ?? port) {
		const origin = `${setting('N8N_PROTOCOL') ?? 'http'}://${host ?? 'localhost'}:${port ?? 5678}`;
		urls.push(origin + (setting('N8N_PATH') ?? '/'));
	}
	return urls.filter((url): url is string => url !== undefined && URL.canParse(url));
}

/** Unlike `fs.realpath`, this also follows a link to a file that a write would create. */
export function realPath(absolute: string): string {
	let { root: resolved } = path.parse(absolute);
	if (resolved === '') return absolute;
	const pending = absolute.slice(resolved.length).split(SEPARATOR).reverse();
	let links = 0;
	// How many of the last names do not exist. Nothing below those needs a look.
	let missing = 0;
	for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
		if (name === '' || name === '.') continue;
		if (name === '..') {
			resolved = path.dirname(resolved);
			missing = Math.max(0, missing - 1);
			continue;
		}
		const next = resolved.endsWith(path.sep) ? resolved + name : resolved + path.sep + name;
		const entry = missing > 0 ? undefined : inspect(next);
		if (entry?.target !== undefined && links++ < MOST_LINKS) {
			const { root } = path.parse(entry.target);
			pending.push(...entry.target.slice(root.length).split(SEPARATOR).reverse());
			resolved = root || resolved;
		} else {
			resolved = next;
			if (!entry) missing++;
		}
	}
	return resolved;
}

function inspect(file: string): { target?: string } | undefined {
	try {
		const stats = lstatSync(file, { throwIfNoEntry: false });
		return stats && (stats.isSymbolicLink() ? { target: readlinkSync(file) } : {});
	} catch {
		// Not a folder, or closed to this process, and so to a tool that it runs.
		return undefined;
	}
}
