import { z } from 'zod';

const MAX_EXPRESSION_LENGTH = 10_000;

export const expressionText = z.string().trim().min(1).max(MAX_EXPRESSION_LENGTH);
export const ruleName = z.string().trim().min(1).max(200);

/** What a guard and a limit have in common with a rule. */
export const conditionFields = { name: ruleName.optional(), when: expressionText.optional() };

export interface Conditional {
	name?: string;
	when?: string;
	onFail?: 'block' | 'review';
	approvers?: number;
	feedback?: string;
}
