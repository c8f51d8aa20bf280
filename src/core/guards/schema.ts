import { z } from 'zod';
import { pathSchema } from '../../base/json/path';
import { isObject } from '../../base/json/value';
import { section } from '../../base/schema-parts';
import { conditionFields } from '../rules/schema';
import { ANY_OF } from './any-of';
import { keyword } from './fields';
import type { GuardKind } from './kind';
import { GUARD_KINDS, guardKind } from './registry';
import { roleOfGuard } from './roles';

/** A guard as a policy states it. The other keys are the fields of its kind. */
export interface GuardEntry {
	kind: string;
	name?: string;
	/** An expression. The guard applies only where it is true. */
	when?: string;
	argument?: string;
	onFail: 'block' | 'review';
	optional?: boolean;
	/** Those of an `anyOf`. */
	guards?: GuardEntry[];
	[field: string]: unknown;
}

const onFail = keyword(['block', 'review']).default('block');

function entrySchema({ kind, fields, exampleArgument }: GuardKind) {
	const findsItsOwn = exampleArgument === undefined || roleOfGuard({ kind }) !== undefined;
	return section({
		kind: z.literal(kind),
		...conditionFields,
		argument: findsItsOwn ? pathSchema.optional() : pathSchema,
		onFail,
		optional: z.boolean().default(false),
		...Object.fromEntries(Object.entries(fields).map(([key, { schema }]) => [key, schema])),
	});
}

function withPlainKind(guard: unknown): unknown {
	if (!isObject(guard) || typeof guard.kind !== 'string') return guard;
	const kind = guard.kind.trim().toLowerCase();
	return { ...guard, kind: kind === ANY_OF.toLowerCase() ? ANY_OF : kind };
}

const [first, ...others] = GUARD_KINDS.map(entrySchema);

function validated(guard: GuardEntry, context: z.RefinementCtx): GuardEntry {
	const mistake = guard.guards ? undefined : guardKind(guard.kind).validate?.(guard);
	if (mistake) context.addIssue({ code: 'custom', path: [mistake.key], message: mistake.message });
	return guard;
}

const plainSchema = z
	.preprocess(withPlainKind, z.discriminatedUnion('kind', [first, ...others]))
	.transform(validated);

const alternativeSchema = plainSchema.refine(({ name, when }) => (name ?? when) === undefined, {
	message: 'Give "name" and "when" to the anyOf, not to one of its guards.',
});

const anyOfSchema = section({
	kind: z.literal(ANY_OF),
	...conditionFields,
	guards: z.array(alternativeSchema).min(1, 'It is empty, so nothing can pass. Add a guard.'),
	onFail,
});

export const guardSchema: z.ZodType<GuardEntry, z.ZodTypeDef, unknown> = z
	.preprocess(withPlainKind, z.discriminatedUnion('kind', [first, ...others, anyOfSchema]))
	.transform(validated);
