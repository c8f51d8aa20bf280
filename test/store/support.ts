import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { generateKey } from '../../src/core/trail/keys';
import { openStore } from '../../src/store/open';
import { locateStore, openTrail } from '../../src/store/open-trail';
import { startPostgres } from '../support/postgres';
import { removeFolder, temporaryFolder } from '../support/service';

export const DAY = 86_400_000;

export function record(fields = {}) {
	return {
		version: 1,
		id: randomUUID(),
		time: new Date().toISOString(),
		kind: 'decision',
		workflow: { id: 'w1', name: 'Refunds' },
		executionId: '1',
		callId: randomUUID(),
		call: { name: 'refund', args: { amount: 5 } },
		verdict: 'allow',
		enforced: true,
		reasons: [],
		...fields,
	};
}

export const records = (count, fields = {}) =>
	Array.from({ length: count }, (_, n) => record({ premise: `number ${n + 1}.`, ...fields }));

export const daysAgo = (days) => ({ time: new Date(Date.now() - days * DAY).toISOString() });

export function approval(fields = {}) {
	const owner = { workflowId: 'w1', executionId: '1' };
	return {
		callId: randomUUID(),
		...owner,
		createdAt: 1,
		status: 'pending',
		payload: {},
		...fields,
	};
}

export function run(fields = {}) {
	const owner = { workflowId: 'w1', executionId: '1' };
	return { tool: 'get_order', args: {}, result: 'ok', time: 1, ...owner, ...fields };
}

/**
 * Makes places for stores on one kind of database, and removes them after the tests.
 * A place's `sql` goes straight to the database, as someone without the key would.
 */
export function storePlaces(kind: 'SQLite' | 'PostgreSQL') {
	const cleanUps = [];
	const places = {
		server: undefined,
		async create() {
			const place = kind === 'SQLite' ? embedded() : await shared();
			const closing = (opened) => (cleanUps.push(() => opened.close()), opened);
			return {
				...place,
				open: (more = {}) => openStore({ ...place.options, ...more }).then(closing),
				read: () => openTrail(locateStore(place.where)).then(closing),
			};
		},
	};

	function embedded() {
		const folder = temporaryFolder('store');
		cleanUps.push(() => removeFolder(folder));
		async function sql(text, values = []) {
			const database = new DatabaseSync(join(folder, 'store.sqlite'));
			try {
				return database.prepare(text.replace(/\$(\d)/g, '?$1')).all(...values);
			} finally {
				database.close();
			}
		}
		const privateKey = () => readFileSync(join(folder, 'signing-key.pem'), 'utf8');
		return { where: folder, options: { folder }, sql, privateKey };
	}

	async function shared() {
		const { url, credential, query } = await places.server.createDatabase();
		const privateKey = generateKey();
		const options = { postgres: credential, signingKey: { privateKey } };
		return { where: url, options, sql: query, privateKey: () => privateKey };
	}

	if (kind === 'PostgreSQL') {
		beforeAll(async () => (places.server = await startPostgres()));
		afterAll(() => places.server?.stop());
	}
	afterEach(async () => {
		while (cleanUps.length > 0) await cleanUps.pop()();
	});
	return places;
}

/** Another process on the same store. `call` runs one of the store's methods there. */
export async function otherProcess(options, forkOptions = {}) {
	const child = fork(join(__dirname, 'other-process.js'), [JSON.stringify(options)], {
		serialization: 'advanced',
		...forkOptions,
	});
	const ended = once(child, 'exit');
	const waiting = new Map();
	child.on('message', ({ id, result, error }) => {
		const { resolve, reject } = waiting.get(id);
		return error ? reject(new Error(error)) : resolve(result);
	});
	const call = (method, ...args) =>
		new Promise((resolve, reject) => {
			const id = randomUUID();
			waiting.set(id, { resolve, reject });
			void ended.then(() => reject(new Error('The process has ended.')));
			child.send({ id, method, args }, () => {});
		});
	await call('ready');
	return { call, kill: () => (child.kill('SIGKILL'), ended) };
}
