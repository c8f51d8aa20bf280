// Jest compiles only what its own thread loads, so this stands in for the engine's worker.
const fs = require('node:fs');
const { transformSync } = require('@swc/core');

require.extensions['.ts'] = (module, filename) => {
	const options = { filename, jsc: { target: 'es2022' }, module: { type: 'commonjs' } };
	module._compile(transformSync(fs.readFileSync(filename, 'utf8'), options).code, filename);
};
require('../../src/engine/work/worker.ts');
