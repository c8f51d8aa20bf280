import { numberField } from '../fields';
import { defineGuard } from '../kind';
import { reasons } from './reasons';

export const numberGuard = defineGuard({
	kind: 'number',
	label: 'Number',
	description: 'Keep an amount within a range',
	accepts: 'number',
	exampleArgument: 'amount',
	fields: {
		min: numberField({
			label: 'Minimum',
			description: 'The lowest permitted value. Without it, negative numbers pass.',
			placeholder: 'e.g. 0.01',
		}),
		max: numberField({
			label: 'Maximum',
			description: 'The highest permitted value',
			placeholder: 'e.g. 500',
		}),
	},
	validate: ({ min = -Infinity, max = Infinity }) =>
		min > max
			? { key: 'min', message: 'It is above max, so nothing can pass. Swap them.' }
			: undefined,
	async load({ min = -Infinity, max = Infinity }) {
		return (value) => {
			if (value < min) {
				return [reasons.finding('number.too-low', `${value} is below the minimum of ${min}.`)];
			}
			if (value > max) {
				return [reasons.finding('number.too-high', `${value} is above the maximum of ${max}.`)];
			}
			return [];
		};
	},
});
