// `npm run bench`: measures the built package beside what it replaces, and prints the ratios.
const os = require('node:os');
const { prepareCheckout, runScript } = require('../../scripts/setup/checkout');
const { packPackage } = require('../../scripts/setup/package');

const PARTS = [
	'core',
	'rules',
	'load',
	'growth',
	'stalls',
	'host',
	'proxy',
	'history',
	'trail',
	'batch',
	'first-batches',
	'next-node',
	'execution',
	'memory',
];

runScript(async () => {
	const asked = process.argv.slice(2);
	if (asked.some((name) => !PARTS.includes(name))) {
		throw new Error(`Usage: npm run bench -- [${PARTS.join('] [')}]`);
	}
	const runCommand = await prepareCheckout();
	await packPackage();
	console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}`);

	// Each part has a process of its own, so that none inherits another's heap or compiled code.
	const statuses = (asked.length > 0 ? asked : PARTS).map((part) => {
		console.log(`\n${part}`);
		return runCommand(['node', '--expose-gc', '--no-warnings', require.resolve(`./${part}`)]);
	});
	return Math.max(...statuses);
});
