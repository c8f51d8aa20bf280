import { z } from 'zod';
import { pathSchema } from '../../base/json/path';
import { EFFECTS, ROLES } from '../action';
import { evidenceOptionsSchema, toolEvidenceSchema } from './evidence';
import { keyword } from '../guards/fields';
import { guardSchema } from '../guards/schema';
import { limitSchema } from './limit';
import { exampleSchema, ruleSchema } from './rule';
import { jsonObject, list, section, toolName } from '../../base/schema-parts';
import { jsonSchema } from './json-schema';

export const POLICY_VERSION = 1;
export const RISKS = ['low', 'medium', 'high'] as const;
export const REVIEW_DECISIONS = ['approve', 'edit', 'reject'] as const;

const toolSchema = section({
	name: toolName,
	description: z.string().optional(),
	decision: keyword(['allow', 'review', 'block']).default('allow'),
	// No default here: an entry for `*` that is silent must not turn a read into a write.
	effect: keyword(EFFECTS).optional(),
	roles: z.record(pathSchema, keyword(ROLES)).optional(),
	risk: keyword(RISKS).default('low'),
	schema: jsonSchema.optional(),
	result: jsonSchema.optional(),
	unlistedArguments: keyword(['allow', 'block']).default('allow'),
	guards: z.array(guardSchema).default([]),
	evidence: toolEvidenceSchema.optional(),
	allowedDecisions: list(keyword(REVIEW_DECISIONS)).default([...REVIEW_DECISIONS]),
	approvers: z.number().int().min(1).max(10).optional(),
	limits: z.array(limitSchema).default([]),
	rules: z.array(ruleSchema).default([]),
	examples: z.array(exampleSchema).default([]),
});

const unlistedVerdict = keyword(['block', 'review', 'allow']);
const byEffect = unlistedVerdict.default('block');

export const policySchema = section({
	$schema: z.string().optional(),
	version: z.literal(POLICY_VERSION),
	mode: keyword(['enforce', 'log-only']).default('enforce'),
	unlistedTools: z
		.union([unlistedVerdict, section({ read: byEffect, write: byEffect, destructive: byEffect })])
		.default('block'),
	mustCall: list(toolName).optional(),
	receiptMaxAgeSeconds: z.number().positive().default(3600),
	guards: z.array(guardSchema).default([]),
	rules: z.array(ruleSchema).default([]),
	evidence: evidenceOptionsSchema.default({}),
	tools: z.array(toolSchema).default([]),
	// Each is a whole policy, and is checked as one when it is loaded.
	shared: list(jsonObject).optional(),
});

/** A policy with its defaults filled in. */
export type PolicyDocument = z.output<typeof policySchema>;
export type ToolEntry = PolicyDocument['tools'][number];
export type Risk = (typeof RISKS)[number];
export type ReviewDecision = (typeof REVIEW_DECISIONS)[number];
