import type { z } from 'zod';
import { joinPath } from '../../base/json/path';
import { describeType } from '../../base/json/value';
import { nearest, quote } from '../../base/text';

const MAX_LISTED = 10;

export interface PolicyMistake {
	/** Where it is, such as `tools[2].guards[0].max`. Empty for the whole policy. */
	key: string;
	message: string;
}

/** A policy that cannot be used. The message names each key at fault, and its fix. */
export class PolicyError extends Error {
	override readonly name = 'PolicyError';

	constructor(readonly mistakes: PolicyMistake[]) {
		const listed = mistakes
			.slice(0, MAX_LISTED)
			.map(({ key, message }) => (key ? `${key}: ${message}` : message));
		if (mistakes.length > MAX_LISTED) listed.push(`And ${mistakes.length - MAX_LISTED} more.`);
		super(`The policy is not valid. ${listed.join(' ')}`);
	}
}

const TYPE_NAMES: Partial<Record<z.ZodParsedType, string>> = {
	string: 'text, in quotes',
	number: 'a number, without quotes',
	integer: 'a whole number',
	boolean: 'true or false, without quotes',
	array: 'a list, written in [ ]',
	object: 'an object, written in { }',
};

/** Words zod's issues as a cause and a fix. */
export const explainIssue: z.ZodErrorMap = (issue, { data, defaultError }) => {
	switch (issue.code) {
		case 'invalid_type': {
			const wanted = TYPE_NAMES[issue.expected] ?? issue.expected;
			if (data === undefined) return { message: `It is missing. Add it as ${wanted}.` };
			return { message: `It is ${describeType(data)}, but must be ${wanted}.` };
		}
		case 'invalid_literal': {
			const wanted = quote(issue.expected);
			if (issue.path[0] !== 'version') return { message: `It must be ${wanted}.` };
			return { message: `This release reads version ${wanted}. Write "version": ${wanted}.` };
		}
		case 'invalid_enum_value':
			return { message: notAChoice(data, issue.options) };
		case 'invalid_union_discriminator':
			return { message: notAChoice(Object(data).kind, issue.options) };
		case 'too_small':
			return { message: issue.type === 'string' ? 'It is empty. Fill it in.' : `${defaultError}.` };
		default:
			return { message: /[.?]$/.test(defaultError) ? defaultError : `${defaultError}.` };
	}
};

function notAChoice(typed: unknown, options: z.Primitive[]): string {
	const choices = options.map(String);
	const suggestion = typeof typed === 'string' && nearest(typed, choices);
	const cause = typed === undefined ? 'It is missing.' : `${quote(typed)} is not a choice here.`;
	return `${cause} ${suggestion ? `Did you mean "${suggestion}"?` : `Use ${choices.join(', ')}.`}`;
}

export function mistakesIn(issues: z.ZodIssue[]): PolicyMistake[] {
	return issues.flatMap((issue) => {
		if (issue.code !== 'invalid_union') {
			return { key: issue.path.reduce<string>(joinPath, ''), message: issue.message };
		}
		// Of a key's several forms, explain the one that the value came closest to.
		const reach = ({ issues: [first] }: z.ZodError) =>
			first.path.length * 2 + (/^invalid_(type|literal)$/.test(first.code) ? 0 : 1);
		return mistakesIn(issue.unionErrors.reduce((a, b) => (reach(b) >= reach(a) ? b : a)).issues);
	});
}
