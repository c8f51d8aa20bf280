import type { ParameterExpansionPart } from 'unbash';
import type { Context } from '../facts/context';
import {
	INHERITED,
	NUMBER,
	alternatives,
	exactly,
	oneOf,
	opaque,
	type Value,
} from '../facts/value';
import { assign, evaluated, readVariable } from '../facts/variables';
import { checkNumberText, type Expand } from './arithmetic';

/** The value of a `${…}`. */
export function expandParameter(
	part: ParameterExpansionPart,
	expand: Expand,
	context: Context,
): Value {
	const { parameter, prefix, index, operation, text } = part;
	const stored = readVariable(parameter.replace('*', '@'), context);
	const isList = index?.text === '@' || index?.text === '*';
	if (index && !isList) checkNumberText(expand(index, context), context);
	// `${!name}` takes the value for a name, with the subscript that it may have.
	if (prefix === '!' && !isList) evaluated({ text, value: stored }, context);
	const isIndirect = prefix === '!' || /^(?:\d\d|[*@])/.test(parameter);
	const value = index || isIndirect ? opaque([stored]) : stored;

	switch (operation?.type) {
		case undefined:
			return prefix === '#' ? NUMBER : value;
		case 'Default': {
			const operand = expand(operation.operand, context).value;
			if (operation.operator.endsWith('?')) return value;
			const result = oneOf([operation.operator.endsWith('+') ? '' : value, operand]);
			if (operation.operator.endsWith('=')) assign(parameter, { text, value: result }, context);
			return result;
		}
		case 'Remove': {
			const suffix = expand(operation.operand, context).value;
			const isPlain = operation.operator[0] === '%' && /^[\w./-]+$/.test(exactly(suffix) ?? '');
			const all = alternatives(value);
			if (!isPlain || !all.every((one) => one.endsWith(suffix))) break;
			return oneOf(all.map((one) => one.slice(0, -suffix.length)));
		}
		case 'Slice':
			checkNumberText(expand(operation.offset, context), context);
			if (operation.length) checkNumberText(expand(operation.length, context), context);
			break;
		case 'Replace':
			expand(operation.pattern, context);
			expand(operation.replacement, context);
			break;
		case 'CaseModification':
			if (operation.operand) expand(operation.operand, context);
			break;
		case 'Transform':
			// `@P` expands the value as a prompt, substitutions included.
			if (operation.operand.text === 'P' && value !== INHERITED) context.unknown('script', text);
			break;
		case 'Names':
			break;
		case 'Unknown':
			context.unknown('script', text);
	}
	return opaque([value]);
}
