import type { IExecuteFunctions } from 'n8n-workflow';
import type { JsonValue } from '../../src/base/json/value';
import { nodeOf } from './node';

export { fieldText, rowsOf } from '../../src/workflows/fields/read';
export { objectOf } from '../../src/workflows/values';

export type ParameterContext = Pick<IExecuteFunctions, 'getNode'> & {
	getNodeParameter(name: string, itemIndex: number, fallback?: unknown): unknown;
};

/** Every expression in a parameter as it was saved, however deep. */
export function expressionsIn(saved: unknown): string[] {
	if (typeof saved === 'string') return saved.startsWith('=') ? [saved] : [];
	return typeof saved === 'object' && saved ? Object.values(saved).flatMap(expressionsIn) : [];
}

/** A parameter's value for one item. n8n is asked only if there is an expression, since it is slow. */
export function parameter(context: ParameterContext, name: string, itemIndex = 0) {
	return perItem(context, name)(itemIndex);
}

export function perItem(context: ParameterContext, name: string) {
	const saved = nodeOf(context).parameters[name];
	const varies = expressionsIn(saved).length > 0;
	return (itemIndex: number) =>
		(varies ? context.getNodeParameter(name, itemIndex, null) : saved) as JsonValue | undefined;
}
