// `npm run fuzz`: runs test/fuzz with many inputs and a new seed. Its arguments pick files by name.
const { randomInt } = require('node:crypto');
const { prepareCheckout, runScript } = require('./setup/checkout');

const DAY_MS = 86_400_000;

runScript(async () => {
	const runs = (process.env.FUZZ_RUNS ||= '20000');
	const seed = (process.env.FUZZ_SEED ||= `${randomInt(2 ** 31)}`);
	if (!/^[1-9]\d*$/.test(runs) || !/^-?\d+$/.test(seed)) {
		throw new Error('FUZZ_RUNS takes a whole number above 0, and FUZZ_SEED a whole number.');
	}
	const names = process.argv.slice(2);
	const files = `test/fuzz/.*(${names.join('|')}).*\\.fuzz\\.ts$`;
	const repeat = `FUZZ_RUNS=${runs} FUZZ_SEED=${seed} npm run fuzz ${names.join(' ')}`.trim();

	const runCommand = await prepareCheckout();
	console.log(`Fuzzing with seed ${seed}, ${runs} runs for each property.`);
	const status = runCommand(['jest', files, `--testTimeout=${DAY_MS}`, '--selectProjects', 'unit']);
	if (status !== 0) console.log(`To repeat this run: ${repeat}`);
	return status;
});
