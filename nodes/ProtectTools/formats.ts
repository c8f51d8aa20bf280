import type { z } from 'zod';
import type { JsonObject } from '../../src/base/json/value';

const FORMATS: Record<string, string | undefined> = { email: 'email', url: 'uri' };

/**
 * As much JSON Schema as says which arguments are email addresses or URLs, and so gives them a role.
 * n8n turns the schema of an MCP or Code tool into zod's before any other node sees it.
 */
export function formatsOf(schema: unknown): JsonObject {
	const {
		typeName,
		checks,
		innerType,
		type,
		shape,
		options,
		schema: refined,
	} = Object(schema)._def ?? {};
	switch (typeName) {
		case 'ZodString': {
			const format = (checks as z.ZodStringCheck[]).map(({ kind }) => FORMATS[kind]).find(Boolean);
			return format ? { type: 'string', format } : {};
		}
		case 'ZodArray':
			return { type: 'array', items: formatsOf(type) };
		case 'ZodObject': {
			const properties = Object.entries(shape()).map(([key, inner]) => [key, formatsOf(inner)]);
			return { type: 'object', properties: Object.fromEntries(properties) };
		}
		case 'ZodUnion':
			return { anyOf: options.map(formatsOf) };
		default:
			return (innerType ?? refined) ? formatsOf(innerType ?? refined) : {};
	}
}
