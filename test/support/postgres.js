const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { Client } = require('pg');
const { isRoot, run } = require('../../scripts/setup/command');
const { findPostgres } = require('../../scripts/setup/programs');
const { LOOPBACK, freePort } = require('./ports');
const { removeFolder, startService, temporaryFolder } = require('./service');

const NOBODY = 65534;

/**
 * A throwaway PostgreSQL on loopback.
 * @param {Record<string, string>} [settings] server settings, such as `{ log_statement: 'all' }`
 */
async function startPostgres(settings = {}) {
	const programs = await findPostgres();
	const folder = temporaryFolder('postgres');
	const login = {
		host: LOOPBACK,
		port: await freePort(),
		user: 'postgres',
		password: randomUUID(),
	};
	const passwordFile = path.join(folder, 'password');
	fs.writeFileSync(passwordFile, login.password);
	// PostgreSQL refuses to run as root.
	if (isRoot()) for (const file of [folder, passwordFile]) fs.chownSync(file, NOBODY, NOBODY);
	const spawnOptions = { cwd: folder, ...(isRoot() && { uid: NOBODY, gid: NOBODY }) };

	const access = ['-U', login.user, '-A', 'scram-sha-256', `--pwfile=${passwordFile}`];
	const initdb = ['-D', 'data', '-E', 'UTF8', '--no-locale', '--no-sync', ...access];
	await run(path.join(programs, 'initdb'), initdb, spawnOptions);

	const address = { listen_addresses: LOOPBACK, port: login.port, unix_socket_directories: '' };
	const flags = Object.entries({ ...address, ...settings }).map(([key, to]) => `--${key}=${to}`);
	const start = () =>
		startService({
			name: 'PostgreSQL',
			command: [path.join(programs, 'postgres'), '-D', 'data', ...flags],
			spawnOptions,
			isReady: (log) => log.includes('ready to accept connections'),
		});
	let server = await start();

	/** @param {string} database */
	const connectionTo = (database) => ({
		url: `postgres://${login.user}:${login.password}@${login.host}:${login.port}/${database}`,
		/** Options for `pg`, and the data of n8n's `postgres` credential. */
		credential: { ...login, database },
		/**
		 * @param {string} sql
		 * @param {unknown[]} [values]
		 */
		async query(sql, values) {
			const client = new Client({ ...login, database });
			await client.connect();
			return (await client.query(sql, values).finally(() => client.end())).rows;
		},
	});
	const main = connectionTo('postgres');
	const halt = () => server.stop('SIGQUIT');

	return {
		...main,
		/** A new, empty database on this server. */
		async createDatabase(name = `db_${randomUUID().slice(0, 8)}`) {
			await main.query(`CREATE DATABASE "${name}"`);
			return connectionTo(name);
		},
		log: () => server.log(),
		/** Stops the server at once, as a crash would, and keeps its data. */
		kill: halt,
		async restart() {
			await halt();
			server = await start();
		},
		async stop() {
			await halt();
			removeFolder(folder);
		},
	};
}

module.exports = { startPostgres };
