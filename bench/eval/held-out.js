// Some sets are split by run. The code was written with one half in view, and never saw the other.
const { createHash } = require('node:crypto');

/**
 * The start of a case's id names its run. `done-claims-other` and `stated-values` number the same
 * runs alike, so the hash leaves out the set's name.
 */
const RUN_OF = {
	'done-claims-other': /^run\d+/,
	'stated-values': /^run\d+/,
	'claims-other-languages': /^[a-z]+-\d+/,
};

/** `seen` or `held out`. Undefined for a set that is not split, or an id of another form. */
function partOf(set, id) {
	const [run] = RUN_OF[set]?.exec(id) ?? [];
	if (run === undefined) return undefined;
	return createHash('sha256').update(run).digest()[0] % 2 === 0 ? 'seen' : 'held out';
}

module.exports = { partOf };
