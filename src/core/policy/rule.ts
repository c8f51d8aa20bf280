import { z } from 'zod';
import { jsonObject, section, toolName } from '../../base/schema-parts';
import type { JsonValue } from '../../base/json/value';
import { keyword } from '../guards/fields';
import { expressionText, ruleName } from '../rules/schema';
import { isoTimeOf } from '../rules/values';
import { isTimeZone } from '../rules/zones';

export const ruleSchema = section({
	name: ruleName,
	when: expressionText.optional(),
	require: expressionText,
	onFail: keyword(['block', 'review']).default('block'),
	approvers: z.number().int().min(1).max(10).optional(),
	feedback: z.string().trim().min(1).max(1000).optional(),
}).refine(({ approvers, onFail }) => approvers === undefined || onFail === 'review', {
	path: ['approvers'],
	message: 'A blocked call has no approvers. Add "onFail": "review".',
});

const time = z.string().refine((text) => isoTimeOf(text) !== undefined, {
	message: 'This is no time. Write it like 2030-01-31T16:00:00Z.',
});

const pastRun = section({
	tool: toolName,
	args: jsonObject.default({}),
	result: z.custom<JsonValue>(
		(value) => value !== undefined,
		'It is missing. Add what the tool returned.',
	),
	time: time.optional(),
});

/** A call that is decided when the policy loads, with what its rules read. */
export const exampleSchema = section({
	args: jsonObject,
	runs: z.array(pastRun).optional(),
	trusted: jsonObject.optional(),
	now: time.optional(),
	timeZone: z
		.string()
		.refine(isTimeZone, 'This is no time zone. Write it like Europe/Berlin.')
		.optional(),
	expect: keyword(['allow', 'review', 'block']),
});

export type Example = z.output<typeof exampleSchema>;
