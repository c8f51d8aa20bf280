import { joinPath, selector } from '../base/json/path';
import { isObject, own, type JsonObject, type JsonValue } from '../base/json/value';
import type { Role, RoleValue } from '../core/action';
import { parameterAsText, fixesHost, isFixed, isVariable, parameterAt } from './authored';
import type { OperationEntry } from './entries';

const AUTO_MAP = 'autoMapInputData';

/** Whether a node takes its values from the fields of its input item. */
export function mapsInput(parameters: JsonObject, operation?: OperationEntry): boolean {
	if (operation?.mapsInput) return true;
	return Object.values(parameters).some(
		(value) => value === AUTO_MAP || (isObject(value) && value.mappingMode === AUTO_MAP),
	);
}

/** Prepares to pick the parameters that have a role. Empty ones are left out. */
export function rolePicker(operation: OperationEntry, saved: JsonObject) {
	const { roles = {}, dialect, verb } = operation;
	const places = Object.entries(roles).flatMap(([name, paths]) => {
		const marks: Omit<RoleValue, 'path' | 'value'> =
			name === 'email' ? { role: 'recipient', isEmail: true } : { role: name as Role };
		if (name === 'sql' && dialect) marks.dialect = dialect;
		return paths.map((path) => ({ marks, select: selector(path) }));
	});
	const fixedByPath = new Map<string, boolean>();
	const isFixedAt = (path: string) => {
		if (fixedByPath.has(path)) return fixedByPath.get(path);
		const fixed = isFixed(parameterAt(saved, path));
		// A list that an expression gives can have any number of paths.
		if (fixed || !path.includes('[')) fixedByPath.set(path, fixed);
		return fixed;
	};

	return (parameters: JsonObject, input?: JsonObject): RoleValue[] => {
		const found: RoleValue[] = [];
		for (const { marks, select } of places) {
			for (const { path, value, mismatch } of select(parameters)) {
				const whole = mismatch ? unresolvedAbove(parameters, path) : value;
				const picked = withoutLocator(path, whole);
				if (isEmpty(picked.value)) continue;
				const fixed = isFixedAt(path);
				const hasFixedHost = marks.role === 'url' && !fixed && fixesHost(parameterAt(saved, path));
				found.push({ ...marks, ...picked, fixed, ...(hasFixedHost && { hasFixedHost }) });
			}
		}
		if (input && mapsInput(parameters, operation)) {
			found.push({ role: 'text', path: '$json', value: input, fixed: false });
		}
		if (verb !== 'update' && verb !== 'upsert') return found;
		for (const { path, value } of matchedColumns(parameters, input)) {
			found.push({ role: 'record', path, value, fixed: !path.startsWith('$') && isFixedAt(path) });
		}
		return found;
	};
}

/** One expression can stand for a whole collection. */
function unresolvedAbove(parameters: JsonObject, path: string): JsonValue | undefined {
	const value = parameterAt(parameters, path);
	return isVariable(value) ? value : undefined;
}

/** A resource locator is `{ __rl: true, mode, value }`. */
function withoutLocator(path: string, value: JsonValue = null) {
	const isLocator = isObject(value) && 'mode' in value && 'value' in value;
	return isLocator ? { path: `${path}.value`, value: value.value } : { path, value };
}

function isEmpty(value: JsonValue): boolean {
	return value === null || value === '' || (isObject(value) && Object.keys(value).length === 0);
}

/** The columns by which a column mapper finds the row to change. */
function matchedColumns({ columns }: JsonObject, input: JsonObject = {}) {
	if (!isObject(columns) || !Array.isArray(columns.matchingColumns)) return [];
	const [start, row] =
		columns.mappingMode === AUTO_MAP ? ['$json', input] : ['columns.value', columns.value];
	return columns.matchingColumns.map(parameterAsText).flatMap((column) => {
		const value = isObject(row) ? own(row, column) : undefined;
		return value === undefined ? [] : { path: joinPath(start, column), value };
	});
}
