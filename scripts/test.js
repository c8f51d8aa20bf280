// `npm test`: sets up all that the tests need, then runs Jest with the arguments given.
const fs = require('node:fs');
const path = require('node:path');
const { prepareCheckout, runScript } = require('./setup/checkout');
const { packPackage } = require('./setup/package');
const { findChromium, findPostgres, findPromtool, findRedis } = require('./setup/programs');

runScript(async () => {
	const runCommand = await prepareCheckout();
	await findPostgres();
	await findRedis();
	await findPromtool();
	await findChromium();
	const report = path.join(path.dirname(await packPackage()), 'test-report.json');

	fs.rmSync(report, { force: true });
	const status = runCommand(['jest', '--json', `--outputFile=${report}`, ...process.argv.slice(2)]);
	if (fs.existsSync(report)) console.log(tally(JSON.parse(fs.readFileSync(report, 'utf8'))));
	return status;
});

/** @param {import('@jest/test-result').FormattedTestResults} report */
function tally({ numPassedTests, numFailedTests, numRuntimeErrorTestSuites, numPendingTests }) {
	const skipped = numPendingTests > 0 ? `, ${numPendingTests} skipped` : '';
	return `${numPassedTests} passed, ${numFailedTests + numRuntimeErrorTestSuites} failed${skipped}`;
}
