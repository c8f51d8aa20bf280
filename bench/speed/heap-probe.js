// Preloaded into n8n. On a signal it collects garbage and writes the size of what is left.
const fs = require('node:fs');

process.on('SIGWINCH', () => {
	globalThis.gc();
	const { heapUsed, external } = process.memoryUsage();
	fs.writeFileSync(process.env.HEAP_PROBE_FILE, `${heapUsed + external}`);
});
