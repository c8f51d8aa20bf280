const nodes = require('./nodes.json');

const RULES = Object.entries(nodes).flatMap(([keys, facts]) =>
	keys.split(' ').map((key) => {
		const [type, choices = '*'] = key.split(':');
		return { type, pattern: new RegExp(`(?:^|/)${choices.replaceAll('*', '.*')}$`), facts };
	}),
);

/**
 * What the overlay says of one operation. A key of nodes.json lists places, each a node type with,
 * after a colon, the end of a trail of choices: `gmail`, `gmail:reply` or `gmail:draft/*`.
 * Later keys win, and roles add up.
 * @param {string} type
 * @param {string[]} trail the choices that lead to the operation
 */
function overlayFor(type, trail) {
	const applies = (rule) =>
		(rule.type === type || (rule.type.endsWith('*') && type.startsWith(rule.type.slice(0, -1)))) &&
		rule.pattern.test(trail.join('/'));
	return RULES.filter(applies).reduce((merged, { facts }) => {
		const roles = (merged.roles ?? facts.roles) && { ...merged.roles, ...facts.roles };
		return { ...merged, ...facts, roles };
	}, {});
}

module.exports = { overlayFor };
