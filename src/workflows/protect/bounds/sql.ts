import type { JsonObject } from '../../../base/json/value';
import { loadSqlReader, type SqlReader } from '../../../core/guards/sql/facts';
import { nameEntry } from '../../../core/guards/sql/names';
import { fill, type Choice } from '../../graph/choices';
import { objections, SAMPLE, unique, type Bounder } from './bound';
import { openQuote, shapeGuards } from './shape';

const PERMISSIONS = ['read', 'insert', 'update', 'delete', 'ddl'];
const COMMENT = /--.*|\/\*[^]*?\*\//;
const CONSTANT = String.raw`(?:-?\d+(?:\.\d+)?|'(?:[^'\\]|'')*'|(?i:true|false|null))`;

/** The tables and the kinds of statement of a query, and its shape around the model's values. */
export const boundQueries: Bounder = async (choices, isTool) => {
	const [choice] = choices;
	const { dialect } = choice;
	if (choices.length > 1 || !dialect) return undefined;
	const reading = readSample(choice, await loadSqlReader(dialect));
	if (!reading) return undefined;
	const { sample, facts } = reading;

	let hasBareValue = false;
	const shape = shapeGuards(choice, isTool, (slot, before) => {
		const mark = openQuote(before, COMMENT);
		if (mark) return inside(mark, dialect === 'mysql');
		hasBareValue ||= slot.chosen;
		return slot.chosen ? `${CONSTANT}(?:\\s*,\\s*${CONSTANT})*` : '.*';
	});
	const tables = unique(facts.tables.map(({ name }) => nameEntry(name)));
	const knowsTables = tables.length > 0 && !tables.some((table) => table.includes(SAMPLE));
	// A piece of SQL that the model writes may be anything, such as the name of a table.
	if (!knowsTables && (hasBareValue || !shape)) return undefined;

	const kinds = new Set<string>(facts.operations.map(({ kind }) => kind));
	const allow = PERMISSIONS.filter((kind) => kinds.has(kind));
	const guard: JsonObject = { kind: 'sql', dialect, allow, ...(knowsTables && { tables }) };
	if (!hasBareValue && facts.operations.some(({ everyRow }) => everyRow))
		guard.requireWhere = false;
	if ((await objections(guard, sample)).includes('sql.function-unknown'))
		guard.functions = unique(facts.functions.map(nameEntry));
	if ((await objections(guard, sample)).length > 0) return undefined;

	// Outside quotes, a value that is more than a constant may be honest SQL, so a person looks.
	const onFail = hasBareValue ? 'review' : 'block';
	return {
		guards: [guard, ...(shape ?? []).map((one) => ({ ...one, onFail }))],
		permits: `${allow.join(', ')}${knowsTables ? ` on ${tables.join(', ')}` : ''}`,
		destroys: kinds.has('delete') || kinds.has('ddl'),
	};
};

/** Outside quotes, an expression stands for a number or, if that does not parse, for a name. */
function readSample(choice: Choice, read: SqlReader) {
	for (const bare of ['1', SAMPLE]) {
		const sample = fill(choice, (_slot, before) =>
			openQuote(before, COMMENT) || /\w$/.test(before) ? SAMPLE : bare,
		);
		const facts = read(sample);
		if ('tables' in facts) return { sample, facts };
	}
	return undefined;
}

function inside(mark: string, hasEscapes: boolean): string {
	return hasEscapes ? `(?:[^${mark}\\\\]|${mark}${mark}|\\\\.)*` : `(?:[^${mark}]|${mark}${mark})*`;
}
