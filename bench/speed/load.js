// What loading every node and credential adds to a process that, like n8n, has n8n-workflow.
const { execFileSync } = require('node:child_process');
const path = require('node:path');
const { n8n } = require('../../package.json');
const { MB, median, report } = require('./measure');

function loadOnce() {
	require('n8n-workflow');
	// n8n's own zod is another copy than the one that is installed with the package.
	for (const file of Object.keys(require.cache))
		if (file.includes('/zod/')) delete require.cache[file];
	globalThis.gc();
	const [memory, start] = [process.memoryUsage().rss, performance.now()];
	const loaded = [...n8n.nodes, ...n8n.credentials].map((file) => {
		const [Type] = Object.values(require(path.join(__dirname, '../..', file)));
		return new Type();
	});
	const ms = performance.now() - start;
	globalThis.gc();
	return { ms, mb: (process.memoryUsage().rss - memory) / MB, types: loaded.length };
}

if (process.argv[2] === 'once') console.log(JSON.stringify(loadOnce()));
else {
	const runs = Array.from({ length: 7 }, () =>
		JSON.parse(
			execFileSync(process.execPath, ['--expose-gc', __filename, 'once'], { encoding: 'utf8' }),
		),
	);
	report(`Loading ${runs[0].types} types: time`, median(runs.map(({ ms }) => ms)), 'ms', {
		atMost: 100,
	});
	report('Resident memory', median(runs.map(({ mb }) => mb)), 'MB', { atMost: 20 });
}
