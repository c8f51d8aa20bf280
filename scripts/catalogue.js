// Writes src/catalogue/data/nodes.json from the installed n8n's node descriptions and the overlay.
// Run it whenever either changes: npm run catalogue
const fs = require('node:fs');
const { generateCatalogue, TARGET } = require('./catalogue/generate');
const { runScript } = require('./setup/checkout');
const { installN8n } = require('./setup/n8n');

runScript(async () => {
	fs.writeFileSync(TARGET, generateCatalogue(await installN8n()));
	return 0;
});
