const { installN8n } = require('../../scripts/setup/n8n');
const { packPackage } = require('../../scripts/setup/package');
const { offerSharedN8n } = require('./n8n/shared');

/** Does the slow steps before any test's clock is running. */
module.exports = async function globalSetup() {
	await installN8n();
	await packPackage();
	Reflect.set(globalThis, 'stopSharedN8n', await offerSharedN8n());
};
