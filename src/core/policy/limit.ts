import { z } from 'zod';
import { pathSchema } from '../../base/json/path';
import { section } from '../../base/schema-parts';
import { conditionFields, expressionText } from '../rules/schema';

const count = z.number().int().positive();

export const limitSchema = section({
	...conditionFields,
	calls: count.optional(),
	repeats: count.optional(),
	sum: pathSchema.optional(),
	max: z.union([expressionText, z.number().finite().nonnegative()]).optional(),
	perSeconds: z.number().finite().positive().optional(),
	by: pathSchema.optional(),
	scope: z.string().trim().min(1).optional(),
})
	.refine(({ calls, repeats, sum }) => [calls, repeats, sum].filter(Boolean).length === 1, {
		message: 'A limit needs exactly one of "calls", "repeats" and "sum".',
	})
	.refine(({ sum, max }) => (sum === undefined) === (max === undefined), {
		message: '"sum" names the argument to add up and "max" the total. Give both or neither.',
	});

export type Limit = z.output<typeof limitSchema>;
