export { COUNTER_POSITION_PROMPT, COUNTER_POSITION_SCHEMA } from '../core/counter-position/prompt';
export type { Decision } from '../core/decision';
export type { Reason, Verdict } from '../base/finding';
export { PolicyError } from '../core/policy/error';
export type { Call } from '../core/proposal/types';
export type { AuditRecord } from '../core/record';
export { ConstraintViolation } from './constraint-violation';
export type { Predicate, ProtectOptions, ReviewAnswer, Reviewer, ReviewRequest } from './options';
export { protect, protectAll, type Protected } from './protect';
