// `npm run demo`: plays the examples in a real n8n, then leaves its editor open.
const { parseArgs } = require('node:util');
const { prepareCheckout, runScript } = require('./setup/checkout');

runScript(async () => {
	const { values } = parseArgs({ options: { once: { type: 'boolean' } } });
	await prepareCheckout();
	// Only now are its dependencies installed.
	return require('./demo/run').runDemo(values);
});
