import { isObject, type JsonObject } from '../../../base/json/value';
import { plainKey } from '../words';

const CHANGE =
	'(?:affected|updated|deleted|inserted|upserted|modified|changed|removed|created|added|written|matched)';
const UNIT = '(?:rows?|cells?|columns?|records?|items?|documents?|count)';
const COUNT_KEY = new RegExp(
	`^(?:total|num|n)?(?:${CHANGE}${UNIT}|${UNIT}${CHANGE}|rowcount|changes)$`,
);
const BARE_KEY = new RegExp(`^n?${CHANGE}$`);
const COUNT_TEXT = new RegExp(
	`^(?:0|no) ${UNIT}(?:\\(s\\))? (?:were )?${CHANGE}|^${CHANGE}:? 0 ${UNIT}|^(?:update|delete|insert 0) 0$`,
	'i',
);
/** In a larger record, `deleted: 0` is a column. */
const MAX_FIELDS_BESIDE_BARE_COUNTS = 1;

/** Whether a write's result counts its changes, and every count is zero. */
export function countsNoChange(result: JsonObject | string): boolean {
	if (typeof result === 'string') return COUNT_TEXT.test(result.trim());
	const fields = Object.entries(isObject(result.updates) ? result.updates : result);
	const countsBy = (pattern: RegExp) =>
		fields.filter(
			([key, value]) =>
				pattern.test(plainKey(key)) && /^\d+$/.test(typeof value === 'object' ? '' : `${value}`),
		);
	const [named, bare] = [countsBy(COUNT_KEY), countsBy(BARE_KEY)];
	const isTally = named.length > 0 || fields.length - bare.length <= MAX_FIELDS_BESIDE_BARE_COUNTS;
	const counts = [...named, ...(isTally ? bare : [])];
	return counts.length > 0 && counts.every(([, value]) => Number(value) === 0);
}
