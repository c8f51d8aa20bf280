import type { z } from 'zod';
import type { Finding } from '../../base/finding';
import type { JsonValue } from '../../base/json/value';
import { asJob, sizeOf, spend } from '../../base/work';
import type { Field } from './fields';

/** Every table of the store starts with this, so that the `sql` guard can refuse them. */
export const STORE_TABLE_PREFIX = 'agent_gates_';

/** What the guards know of the machine. Core reads no files, so the caller passes it in. */
export interface Host {
	/** Absolute paths that no tool may touch: n8n's folder, the store, the key, the policy file. */
	protectedPaths: string[];
	/** Base URLs of the n8n instance itself. */
	ownUrls: string[];
	/** What `~` stands for. */
	home?: string;
	/** Where a relative path most likely starts. */
	workingFolder?: string;
	/** In which rules read the clock. UTC by default. */
	timeZone?: string;
	/** Resolves the symbolic links in an absolute path, as far as it exists. */
	realPath?(path: string): string;
}

export const UNKNOWN_HOST: Host = { protectedPaths: [], ownUrls: [] };

/** The types of argument that a guard can ask for. Any other type blocks before the guard runs. */
interface Accepted {
	text: string;
	/** A text, or a list of texts. */
	texts: string | string[];
	number: number;
	anything: JsonValue;
}

/** A finding's `path`, if it has one, is relative to the value. */
export type GuardCheck<Value> = {
	// Declared as a method, so that one registry can hold checks of different value types.
	check(value: Value, host: Host): Finding[];
}['check'];

export type GuardOptions<Fields extends Record<string, Field>> = {
	[Key in keyof Fields]: z.output<Fields[Key]['schema']>;
};

export interface GuardKind<
	Fields extends Record<string, Field> = Record<string, Field>,
	Accepts extends keyof Accepted = keyof Accepted,
> {
	kind: string;
	label: string;
	description: string;
	accepts: Accepts;
	/** A typical argument name. Without one, a guard with no `argument` checks them all. */
	exampleArgument?: string;
	/** The work of reading a value. A check with more to do counts that itself, with `spend`. */
	unitsPerCharacter?: number;
	fields: Fields;
	/** Names a mistake that no single field shows, such as a `min` above `max`. */
	validate?(options: GuardOptions<Fields>): { key: string; message: string } | undefined;
	/** Imports its parser here, so that a policy without this guard never loads it. */
	load(
		options: GuardOptions<Fields> & { optional?: boolean },
	): Promise<GuardCheck<Accepted[Accepts]>>;
}

/** A kind that states its work runs as a job, which counts against the item's budget. */
export function defineGuard<Fields extends Record<string, Field>, Accepts extends keyof Accepted>(
	kind: GuardKind<Fields, Accepts>,
): GuardKind<Fields, Accepts> {
	const { unitsPerCharacter } = kind;
	if (unitsPerCharacter === undefined) return kind;
	return {
		...kind,
		async load(options) {
			const check = await kind.load(options);
			const rule = { ...options, kind: kind.kind };
			return (value, host) =>
				asJob({ task: 'guard', rule, value }, () => {
					spend(sizeOf(value) * unitsPerCharacter);
					return check(value, host);
				});
		},
	};
}
