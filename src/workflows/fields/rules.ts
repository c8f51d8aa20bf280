import type { JsonObject, JsonValue } from '../../base/json/value';
import { quote } from '../../base/text';
import { PolicyError } from '../../core/policy/error';
import { isoTimeOf, numberOf } from '../../core/rules/values';
import { filled, operandOf, RowMistake, type RowOperand } from './operands';
import { fieldText, rowsOf } from './read';
import { listInField, unlessEmpty, type PartialPolicy } from './values';

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

const infix = (operator: string) => (value: string, other: string) =>
	`${value} ${operator} ${other}`;
const method = (name: string) => (value: string, other: string) =>
	`string(${value}).${name}(string(${other}))`;

/** What a fixed value must be, where any one value will not do. */
type Takes = 'list' | 'text' | 'ordered';

const COMPARISONS: Partial<
	Record<string, { write(value: string, other: string): string; takes?: Takes }>
> = {
	atMost: { write: infix('<='), takes: 'ordered' },
	atLeast: { write: infix('>='), takes: 'ordered' },
	lessThan: { write: infix('<'), takes: 'ordered' },
	moreThan: { write: infix('>'), takes: 'ordered' },
	equals: { write: infix('==') },
	notEquals: { write: infix('!=') },
	oneOf: { write: infix('in'), takes: 'list' },
	noneOf: { write: (value, other) => `!(${value} in ${other})`, takes: 'list' },
	contains: { write: method('contains'), takes: 'text' },
	endsWith: { write: method('endsWith'), takes: 'text' },
	matches: { write: (value, other) => `string(${value}).matches(${other})`, takes: 'text' },
	daysOld: {
		write: (value, days) => `now - timestamp(${value}) < duration(string(${days}) + "d")`,
		takes: 'ordered',
	},
};

/** Each rule's rows as the expressions that they stand for. A row may leave out its defaults. */
export function rulesFromFields(collection: JsonValue | undefined): PartialPolicy[] | undefined {
	const rules = rowsOf(collection, 'rule').map((rule, index) => {
		const name = fieldText(rule.name) ?? `Rule ${index + 1}`;
		return inRow(`Rule ${quote(name)}`, () => {
			const require = conditionsOf(rule.require, rule.match === 'any' ? '||' : '&&');
			if (!require) throw new RowMistake('It requires nothing. Add a condition under Require.');
			const { otherwise = 'block' } = rule;
			const outcome =
				otherwise === 'twoApprovers' ? { onFail: 'review', approvers: 2 } : { onFail: otherwise };
			const feedback = fieldText(rule.feedback);
			return { name, when: conditionsOf(rule.when, '&&'), require, ...outcome, feedback };
		});
	});
	return unlessEmpty(rules);
}

/** A limit's `max`, where its row takes it from a lookup or a trusted value. */
export function maximumFromFields(limit: JsonObject): string | undefined {
	const { maxSource = 'fixed' } = limit;
	if (maxSource === 'fixed') return undefined;
	return inRow('Limit', () => operandOf(limit, `${maxSource}`, 'max').text);
}

function inRow<Result>(key: string, read: () => Result): Result {
	try {
		return read();
	} catch (error) {
		throw error instanceof RowMistake ? new PolicyError([{ key, message: error.message }]) : error;
	}
}

function conditionsOf(collection: JsonValue | undefined, joint: string): string | undefined {
	return unlessEmpty(rowsOf(collection, 'condition').map(conditionOf))?.join(` ${joint} `);
}

function conditionOf(row: JsonObject): string {
	const { source = 'argument', comparison = 'atMost', otherSource = 'fixed' } = row;
	// On a line of its own, the bracket cannot end up in a comment.
	if (source === 'expression') return `(${filled(row.expression, 'Expression')}\n)`;
	const compare = COMPARISONS[`${comparison}`];
	if (!compare)
		throw new RowMistake(`${quote(comparison)} is no comparison. Choose one from the list.`);

	const value = operandOf(row, `${source}`);
	const other: RowOperand =
		otherSource === 'fixed'
			? { text: fixedOf(row.otherValue, `${source}`, compare.takes), lists: [] }
			: operandOf(row, `${otherSource}`, 'other');
	return [...value.lists, ...other.lists].reduceRight(
		(inner, { list, element }) => `${list}.all(${element}, ${inner})`,
		compare.write(value.text, other.text),
	);
}

function fixedOf(field: JsonValue | undefined, source: string, takes?: Takes): string {
	const text = filled(field, 'The value to compare with');
	if (takes === 'text') return JSON.stringify(text);
	if (takes === 'list')
		return `[${(listInField(field) ?? []).map((entry) => literalOf(`${entry}`, source)).join(', ')}]`;
	const literal = literalOf(text, source);
	if (takes === 'ordered' && literal.startsWith('"') && isoTimeOf(text) === undefined) {
		throw new RowMistake(
			`${quote(text)} is no number or date. Write it like 1500, 0.5 or 2030-01-31.`,
		);
	}
	return literal;
}

function literalOf(text: string, source: string): string {
	if (source === 'weekday') {
		const day = WEEKDAYS.findIndex(
			(name) => text.length > 2 && name.startsWith(text.toLowerCase()),
		);
		if (day < 0)
			throw new RowMistake(`${quote(text)} is no day of the week. Write it like Friday.`);
		return `${day}`;
	}
	if (source === 'timeOfDay') {
		const [, hours, minutes] = /^([01]?\d|2[0-4]):([0-5]\d)$/.exec(text) ?? [];
		if (!hours) throw new RowMistake(`${quote(text)} is no time of day. Write it like 16:00.`);
		return `${Number(hours)} * 60 + ${Number(minutes)}`;
	}
	if (source === 'now') return `timestamp(${JSON.stringify(text)})`;
	const isBare = numberOf(text) !== undefined || text === 'true' || text === 'false';
	return isBare ? text : JSON.stringify(text);
}
