import { EVERY, parsePath } from '../../base/json/path';
import type { JsonObject, JsonValue } from '../../base/json/value';
import { quote } from '../../base/text';
import { fieldText } from './read';
import { pairsInField } from './values';

/** A row that makes no expression. The message names the field and the fix. */
export class RowMistake extends Error {}

/** One side of a row, as CEL. With `[*]` it stands for each element, and `lists` leads to them. */
export interface RowOperand {
	text: string;
	lists: Array<{ list: string; element: string }>;
}

const PLAIN_KEY = /^(?!(?:in|true|false|null)$)[A-Za-z_]\w*$/;
const CLOCK: Partial<Record<string, string>> = {
	now: 'now',
	weekday: 'now.getDayOfWeek()',
	timeOfDay: 'now.getHours() * 60 + now.getMinutes()',
};

/** The fields of the second side have the same names after `other`, as in `otherTool`. */
export function fieldName(prefix: string, name: string): string {
	return prefix ? prefix + name[0].toUpperCase() + name.slice(1) : name;
}

export function operandOf(row: JsonObject, source: string, prefix = ''): RowOperand {
	const field = (name: string) => row[fieldName(prefix, name)];
	const element = prefix || 'each';
	switch (source) {
		case 'argument':
			return followed('args', filled(field('argument'), 'Argument'), element);
		case 'trusted':
			return { text: `trusted${step(filled(field('trusted'), 'Trusted Value'))}`, lists: [] };
		case 'lookup':
			return followed(
				lookupOf(field('tool'), field('same')),
				filled(field('field'), 'Field of Its Result'),
				element,
			);
		case 'recipients':
			return { text: element, lists: [{ list: 'recipients', element }] };
		default: {
			const text = CLOCK[source];
			if (text) return { text, lists: [] };
			throw new RowMistake(`${quote(source)} is no kind of value. Choose one from the list.`);
		}
	}
}

export function filled(field: JsonValue | undefined, label: string): string {
	const text = fieldText(field);
	if (text === undefined) throw new RowMistake(`${label} is empty. Fill it in.`);
	return text;
}

function lookupOf(tool: JsonValue | undefined, same: JsonValue | undefined): string {
	const pairs = pairsInField(same)?.map(
		([ours, theirs]) => `${JSON.stringify(theirs)}: ${followed('args', ours).text}`,
	);
	const name = JSON.stringify(filled(tool, 'Lookup Tool'));
	return `last(${name}${pairs ? `, {${pairs.join(', ')}}` : ''}).result`;
}

function followed(root: string, path: string, element?: string): RowOperand {
	const steps = /\{\{|^\$/.test(path) ? undefined : parsePath(path);
	if (!steps || (!element && steps.includes(EVERY))) {
		throw new RowMistake(
			`${quote(path)} is no name of a field. Write it like amount or order.total.`,
		);
	}
	const operand: RowOperand = { text: root, lists: [] };
	for (const key of steps) {
		if (key !== EVERY) operand.text += step(key);
		else {
			const name = `${element}${operand.lists.length || ''}`;
			operand.lists.push({ list: operand.text, element: name });
			operand.text = name;
		}
	}
	return operand;
}

function step(key: string | number): string {
	return PLAIN_KEY.test(`${key}`) ? `.${key}` : `[${JSON.stringify(key)}]`;
}
