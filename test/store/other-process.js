// Runs the store's methods for a test in another process.
const { transformFileSync } = require('@swc/core');

require.extensions['.ts'] = (module, file) => {
	const options = { jsc: { target: 'es2022' }, module: { type: 'commonjs' } };
	module._compile(transformFileSync(file, options).code, file);
};
const { openStore } = require('../../src/store/open');

// Dies as by `kill -9` inside a write, just before the statement that holds this text.
const { DIE_BEFORE } = process.env;
if (DIE_BEFORE) {
	const { PostgresDatabase } = require('../../src/store/postgres');
	const { SqliteDatabase } = require('../../src/store/sqlite');
	for (const { prototype } of [PostgresDatabase, SqliteDatabase]) {
		const { write } = prototype;
		prototype.write = function (work) {
			return write.call(this, (sql) =>
				work({
					query(text, values) {
						if (text.includes(DIE_BEFORE)) process.kill(process.pid, 'SIGKILL');
						return sql.query(text, values);
					},
				}),
			);
		};
	}
}

process.on('disconnect', () => process.exit());
process.on('message', async ({ id, method, args }) => {
	try {
		const store = method === 'ready' ? undefined : await openStore(JSON.parse(process.argv[2]));
		const isStep = ['approve', 'chargeIn'].includes(method);
		const result = isStep ? require('./steps')[method](store, ...args) : store?.[method](...args);
		process.send({ id, result: await result });
	} catch (error) {
		process.send({ id, error: error.message });
	}
});
