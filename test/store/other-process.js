// Runs the store's methods for a test in another process.
const { transformFileSync } = require('@swc/core');

require.extensions['.ts'] = (module, file) => {
	const options = { jsc: { target: 'es2022' }, module: { type: 'commonjs' } };
	module._compile(transformFileSync(file, options).code, file);
};
const { openStore } = require('../../src/store/open');

process.on('disconnect', () => process.exit());
process.on('message', async ({ id, method, args }) => {
	try {
		const store = method === 'ready' ? undefined : await openStore(JSON.parse(process.argv[2]));
		process.send({ id, result: await store?.[method](...args) });
	} catch (error) {
		process.send({ id, error: error.message });
	}
});
