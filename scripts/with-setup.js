// Runs a command on Node 24 with the dependencies installed, from any Node since 20:
//   node scripts/with-setup.js npm run lint
const { prepareCheckout, runScript } = require('./setup/checkout');

runScript(async () => {
	const runCommand = await prepareCheckout();
	return runCommand(process.argv.slice(2));
});
