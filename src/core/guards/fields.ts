import { z } from 'zod';
import { EMPTY_LIST } from '../../base/schema-parts';

interface Wording {
	/** In Title Case, as n8n writes labels. */
	label: string;
	description: string;
	placeholder?: string;
}
export interface FieldChoice<Value extends string> {
	value: Value;
	label: string;
}

/** How the editor asks for a value. An empty field leaves its key out of the policy. */
export type Control =
	| { type: 'number' }
	| { type: 'boolean'; default: boolean }
	| { type: 'list'; separator: 'comma' | 'line' }
	| { type: 'choice'; choices: ReadonlyArray<FieldChoice<string>>; default: string }
	| { type: 'choices'; choices: ReadonlyArray<FieldChoice<string>>; default: string[] };

/** One key of a guard: its schema in a policy and its field in the editor. */
export interface Field<Schema extends z.ZodTypeAny = z.ZodTypeAny> extends Wording {
	schema: Schema;
	control: Control;
}

/** One of some fixed words, in any letter case. */
export function keyword<const Value extends string>(values: readonly Value[]) {
	const spell = (typed: unknown) =>
		values.find((value) => typeof typed === 'string' && value === typed.trim().toLowerCase()) ??
		typed;
	return z.preprocess(spell, z.enum(values as [Value, ...Value[]]));
}

export function numberField(wording: Wording, schema = z.number().finite()) {
	return { ...wording, schema: schema.optional(), control: { type: 'number' } } satisfies Field;
}

export function booleanField(wording: Wording, initial: boolean) {
	const control: Control = { type: 'boolean', default: initial };
	return { ...wording, schema: z.boolean().default(initial), control } satisfies Field;
}

/** A list of texts. `entry` checks each one; use `line` for entries that may hold a comma. */
export function listField(
	wording: Wording,
	separator: 'comma' | 'line' = 'comma',
	entry: z.ZodType<string> = z.string().trim().min(1),
) {
	const schema = z.array(entry).min(1, EMPTY_LIST).optional();
	return { ...wording, schema, control: { type: 'list', separator } } satisfies Field;
}

export function choiceField<const Value extends string>(
	wording: Wording,
	choices: ReadonlyArray<FieldChoice<Value>>,
	initial: NoInfer<Value>,
) {
	const schema = keyword(choices.map(({ value }) => value)).default(initial);
	const control: Control = { type: 'choice', choices, default: initial };
	return { ...wording, schema, control } satisfies Field;
}

export function choicesField<const Value extends string>(
	wording: Wording,
	choices: ReadonlyArray<FieldChoice<Value>>,
	initial: Array<NoInfer<Value>>,
) {
	const entry = keyword(choices.map(({ value }) => value));
	const control: Control = { type: 'choices', choices, default: initial };
	const schema = z.array(entry).min(1, EMPTY_LIST).default(initial);
	return { ...wording, schema, control } satisfies Field;
}
