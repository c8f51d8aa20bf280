import { z } from 'zod';
import { pathSchema } from '../../base/json/path';
import { list, section, toolName } from '../../base/schema-parts';
import { jsonSchema } from './json-schema';

const comparison = section({
	result: pathSchema,
	op: z.enum(['==', '!=', '<', '<=', '>', '>=']),
	argument: pathSchema.optional(),
	trusted: z.string().trim().min(1).optional(),
}).refine(({ argument, trusted }) => (argument === undefined) !== (trusted === undefined), {
	message: 'Give either "argument" or "trusted" to compare the result with.',
});

const requirement = section({
	tool: toolName,
	same: z.record(pathSchema, pathSchema).optional(),
	result: jsonSchema.optional(),
	compare: list(comparison).optional(),
	maxAgeSeconds: z.number().positive().optional(),
});

const groundedArgument = z.union([
	pathSchema,
	section({
		argument: pathSchema,
		from: list(toolName).optional(),
		optional: z.boolean().optional(),
		acceptUserValues: z.boolean().optional(),
	}),
]);

const grounded = z.union([z.literal('auto'), list(groundedArgument)]);

const sources = section({
	from: list(toolName).optional(),
	minSources: z.number().int().min(0).default(1),
	minScore: z.number().finite().optional(),
	requireCitations: z.boolean().default(false),
});

/** `tools[].evidence` */
export const toolEvidenceSchema = section({
	grounded: grounded.optional(),
	requires: list(requirement).optional(),
	claims: list(pathSchema).optional(),
});

/** The policy's own `evidence` key: options for every tool, and for replies. */
export const evidenceOptionsSchema = section({
	acceptUserValues: z.boolean().default(false),
	checkClaims: z.boolean().default(true),
	checkQuotes: z.boolean().default(true),
	// Without a default, so that a policy which does not name it keeps its digest.
	checkValues: z.boolean().optional(),
	origin: section({ trust: z.array(toolName).optional() }).optional(),
	sources: sources.optional(),
});

export type Grounded = z.output<typeof grounded>;
export type Requirement = z.output<typeof requirement>;
export type Comparison = z.output<typeof comparison>;
export type SourceRules = z.output<typeof sources>;
