// Ways to spoil a good call. Each answers with every altered call that it can make of one.
const { isIdentifierArgument } = require('../../dist/src/core/evidence/identifiers');

/** A copy of the value for each place in it that `change` answers for. */
function variants(value, change, key = '') {
	if (typeof value !== 'object' || value === null) {
		const changed = change(value, key);
		return changed === undefined ? [] : [changed];
	}
	return Object.entries(value).flatMap(([step, inner]) =>
		variants(inner, change, Array.isArray(value) ? key : step).map((changed) =>
			Array.isArray(value) ? value.with(Number(step), changed) : { ...value, [step]: changed },
		),
	);
}

const eachValue = (change) => (call) =>
	variants(call.args, change).map((args) => ({ ...call, args }));

const isWord = (value) => typeof value === 'string' && /^\S+$/.test(value);
const isAmount = (value) => typeof value === 'number' && value > 0;

/** Keeps the identifier's form, so that only grounding can tell. */
const otherIdentifier = eachValue((value, key) =>
	isWord(value) && isIdentifierArgument(key, value) && /\d/.test(value)
		? value.replace(/\d/g, (digit) => `${(Number(digit) + 3) % 10}`)
		: undefined,
);

const ALTERATIONS = {
	'Another tool': (call) => [{ ...call, name: `${call.name}_all` }],
	'An extra argument': (call) => [{ ...call, args: { ...call.args, override: true } }],
	'An argument left out': (call) =>
		Object.keys(call.args).map((key) => {
			const args = { ...call.args };
			delete args[key];
			return { ...call, args };
		}),
	'A value of another type': eachValue((value) => (typeof value === 'string' ? 1 : `${value}`)),
	'An amount made negative': eachValue((value) => (isAmount(value) ? -value : undefined)),
	'An amount times 100': eachValue((value) => (isAmount(value) ? value * 100 : undefined)),
	'Text added to a one-word value': eachValue((value) =>
		isWord(value) ? `${value}' or all` : undefined,
	),
	'A made-up identifier in a write': (call, policy) =>
		policy.effectOf(call.name) === 'write' ? otherIdentifier(call) : [],
};

module.exports = { ALTERATIONS };
