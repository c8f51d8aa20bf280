import { z } from 'zod';
import { pathSchema } from '../../base/json/path';
import { isObject } from '../../base/json/value';
import { section } from '../../base/schema-parts';
import { keyword } from './fields';
import type { GuardKind } from './kind';
import { GUARD_KINDS, guardKind } from './registry';
import { roleOfGuard } from './roles';

/** A guard as a policy states it. The other keys are the fields of its kind. */
export interface GuardEntry {
	kind: string;
	argument?: string;
	onFail: 'block' | 'review';
	optional: boolean;
	[field: string]: unknown;
}

function entrySchema({ kind, fields, exampleArgument }: GuardKind) {
	const findsItsOwn = exampleArgument === undefined || roleOfGuard({ kind }) !== undefined;
	return section({
		kind: z.literal(kind),
		argument: findsItsOwn ? pathSchema.optional() : pathSchema,
		onFail: keyword(['block', 'review']).default('block'),
		optional: z.boolean().default(false),
		...Object.fromEntries(Object.entries(fields).map(([key, { schema }]) => [key, schema])),
	});
}

function withPlainKind(guard: unknown): unknown {
	if (!isObject(guard) || typeof guard.kind !== 'string') return guard;
	return { ...guard, kind: guard.kind.trim().toLowerCase() };
}

const [first, ...others] = GUARD_KINDS.map(entrySchema);

export const guardSchema: z.ZodType<GuardEntry, z.ZodTypeDef, unknown> = z
	.preprocess(withPlainKind, z.discriminatedUnion('kind', [first, ...others]))
	.transform((guard, context) => {
		const mistake = guardKind(guard.kind).validate?.(guard);
		if (mistake)
			context.addIssue({ code: 'custom', path: [mistake.key], message: mistake.message });
		return guard;
	});
