import type { IExecuteFunctions, INodeExecutionData } from 'n8n-workflow';
import { tryToParseDateTime } from 'n8n-workflow';
import type { JsonValue } from '../../../src/base/json/value';
import { quote } from '../../../src/base/text';
import type { RecordFilter, Store } from '../../../src/store/store';
import { dataOf } from '../../shared/gate-field';
import { objectOf, perItem, fieldText } from '../../shared/parameters';

/** For each item, the newest records that match, oldest first. */
export async function search(
	context: IExecuteFunctions,
	store: Store,
): Promise<INodeExecutionData[][]> {
	const [filtersOf, limitOf] = [perItem(context, 'filters'), perItem(context, 'limit')];
	const found: INodeExecutionData[] = [];
	for (const item of context.getInputData().keys()) {
		const limit = Number(limitOf(item));
		if (!(limit >= 1)) throw new Error(`Limit is ${quote(limitOf(item))}. Give 1 or more.`);
		const filter = filterOf(filtersOf(item), context.getTimezone());
		for (const record of await store.search(filter, limit)) {
			found.push({ json: dataOf(record), pairedItem: { item } });
		}
	}
	return [found];
}

function filterOf(filters: JsonValue | undefined, timezone: string): RecordFilter {
	const entries = Object.entries(objectOf(filters)).map(([key, value]) => {
		const text = fieldText(value);
		// Left out, a filter whose expression found nothing would match everybody's records.
		if (text === undefined)
			throw new Error(`The filter "${key}" is empty. Fill it in or remove it.`);
		const isTime = key === 'since' || key === 'until';
		return [key, isTime ? tryToParseDateTime(value, timezone).toMillis() : text];
	});
	return Object.fromEntries(entries);
}
