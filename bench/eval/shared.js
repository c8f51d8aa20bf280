const { openFile } = require('../../dist/src/cli/input/bytes');
const { readItems } = require('../../dist/src/cli/input/items');

/** All the objects in a file of JSON Lines, which may be gzipped. */
async function readAll(file) {
	const items = [];
	for await (const entries of readItems((await openFile(file)).chunks)) {
		for (const { item, finding } of entries) {
			if (finding) throw new Error(`${file}: ${finding.message}`);
			items.push(item);
		}
	}
	return items;
}

/** "3 of 500 (0.6%)" */
function rate(count, total) {
	return total === 0 ? '-' : `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;
}

/** The codes of some reasons, each once. */
function codesOf(reasons) {
	return [...new Set(reasons.map(({ code }) => code))].join(' ');
}

module.exports = { codesOf, rate, readAll };
