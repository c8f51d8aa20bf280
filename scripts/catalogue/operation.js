const words = require('./overlay/operations.json');
const { overlayFor } = require('./overlay');
const { rolesOf } = require('./roles');

const wordsOf = (name) =>
	String(name)
		.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)
		.filter(Boolean)
		.map((word) => word.toLowerCase());
const singular = (word) =>
	word === 'sms' ? word : word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');

/** The catalogue's entry for one operation of one version of a node. */
function describeOperation(node, chosen, trail, fields) {
	const overlay = overlayFor(node.description.name, trail);
	const operation = String(trail.at(-1) ?? '');
	const subject = [...wordsOf(chosen.resource ?? ''), ...wordsOf(operation).slice(1)].map(singular);
	const effect = overlay.effect ?? effectOf(operation, subject, node.kind);
	const object = overlay.object ?? objectOf(operation, chosen.resource);
	const mapping = fields.shown.find((field) => field.default === 'autoMapInputData');
	return {
		effect,
		verb: effect === 'read' ? undefined : (overlay.verb ?? verbOf(operation, object)) || undefined,
		object: object || undefined,
		reader: overlay.reader,
		dialect: overlay.dialect,
		result: overlay.result,
		cases: overlay.cases,
		defaults: mapping && { [mapping.name]: mapping.default },
		mapsInput:
			overlay.mapsInput ?? ((effect !== 'read' && fields.shown.some(namesItemFields)) || undefined),
		roles: rolesOf(fields, effect, overlay),
	};
}

/** Older nodes name the fields of the item to store, or store them all. */
function namesItemFields({ name, type }) {
	return words.itemFields.includes(name) && type !== 'resourceMapper' && type !== 'fixedCollection';
}

function effectOf(operation, subject, kind) {
	const all = wordsOf(operation);
	if (all[0] !== 'undo' && all.some((word) => words.destroys.includes(word))) {
		// Taking a label or a member off something destroys neither.
		const isLink = subject.some((word) => words.links.includes(word));
		return isLink && all.includes('remove') ? 'write' : 'destructive';
	}
	if (all.includes('and') || all.includes('or')) return 'write';
	if (words.readingVerbs.includes(all[0]) || words.reads.includes(operation)) return 'read';
	if (kind === 'model') return words.storing.includes(all[0]) ? 'write' : 'read';
	return 'write';
}

function verbOf(operation, object) {
	const all = wordsOf(operation);
	const word = all.find((one) => !words.beforeVerbs.includes(one)) ?? '';
	const verb = words.verbs[operation] ?? words.verbs[word] ?? word;
	return (verb === 'create' && words.verbsOfCreating[object]) || verb;
}

/** `addLabels` names its object, and `send` takes that of its resource. */
function objectOf(operation, resource = '') {
	const named = wordsOf(operation).slice(1).map(singular).at(-1);
	const object = words.objects.includes(named) ? named : wordsOf(resource).at(-1);
	return object && singular(object);
}

module.exports = { describeOperation };
