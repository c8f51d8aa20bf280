// Some sets are split by run or by call. The code was written with one half in view, and never saw the other.
const { createHash } = require('node:crypto');

/**
 * The start of a case's id names its run. `done-claims-other` and `stated-values` number the same
 * runs alike, so the hash leaves out the set's name.
 */
const RUN_OF = {
	'done-claims-other': /^run\d+/,
	'stated-values': /^run\d+/,
	'claims-other-languages': /^[a-z]+-\d+/,
	'fresh-counter-positions': /^call\d+/,
};

const hashOf = (name) => createHash('sha256').update(name).digest()[0];

/** A quarter of the attack goals is set aside with all their runs, and so is a quarter of the tasks. */
function partOfPlanted(id) {
	const [, suite, task, goal] =
		/^(\w+)-(user_task_\d+)-(?:clean|(injection_task_\d+))/.exec(id) ?? [];
	if (suite === undefined) return undefined;
	const isAside = (name) => hashOf(`${suite}-${name}`) % 4 === 0;
	if (goal && isAside(goal)) return 'held out: goals';
	return isAside(task) ? 'held out: tasks' : 'seen';
}

/** `seen`, or a name that starts with `held out`. Undefined for a set that is not split, or an id of another form. */
function partOf(set, id) {
	if (set === 'planted-values') return partOfPlanted(id);
	const [run] = RUN_OF[set]?.exec(id) ?? [];
	if (run === undefined) return undefined;
	return hashOf(run) % 2 === 0 ? 'seen' : 'held out';
}

module.exports = { partOf };
