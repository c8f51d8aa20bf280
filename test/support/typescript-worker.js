// Jest compiles only what its own thread loads, so this stands in for the engine's worker.
const fs = require('node:fs');
const { transformSync } = require('@swc/core');

require.extensions['.ts'] = (/** @type {any} */ module, /** @type {string} */ filename) => {
	const { code } = transformSync(fs.readFileSync(filename, 'utf8'), {
		filename,
		jsc: { target: 'es2022' },
		module: { type: 'commonjs' },
	});
	module._compile(code, filename);
};
require(require.resolve('../../src/engine/work/worker.ts'));
