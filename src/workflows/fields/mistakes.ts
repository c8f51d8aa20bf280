import { GUARD_KINDS } from '../../core/guards/registry';
import { parsePath } from '../../base/json/path';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import type { PolicyMistake } from '../../core/policy/error';
import { quote } from '../../base/text';
import type { EditorQuestion } from './questions';
import type { PartialPolicy } from './values';
import { withLabels } from './wording';
import { objectOf } from '../values';

/** The editor's labels for the keys of a policy, outside guards. A list's label names one row. */
const LABELS: Partial<Record<string, string>> = {
	approvers: 'Approvers',
	allowedDecisions: 'What a Reviewer May Do',
	argument: 'Argument',
	by: 'Count Per',
	calls: 'At Most',
	claims: 'Prose Arguments',
	compare: 'Comparison',
	grounded: 'Must Be Looked Up',
	limits: 'Limit',
	max: 'At Most',
	maxAgeSeconds: 'Max Age',
	minScore: 'Minimum Score',
	minSources: 'Minimum Number',
	name: 'Tool Name',
	perSeconds: 'Per Seconds',
	receiptMaxAgeSeconds: 'Max Receipt Age',
	repeats: 'At Most',
	require: 'Require',
	requires: 'Required Run',
	result: 'Result',
	same: 'Same Arguments',
	schema: 'Schema',
	sources: 'Sources',
	sum: 'Argument to Add Up',
	tool: 'Earlier Tool',
	trusted: 'Trusted Value',
	when: 'Only When',
};
const ROWS = ['compare', 'limits', 'requires'];
const UNNAMED = ['tools', 'guards', 'rules', 'evidence', ...ROWS];

/**
 * A mistake as the editor shows it. `tools[2].guards[0].max` is of no use there: a row may name
 * several tools or arguments, and guards are grouped by kind, so the numbers match nothing.
 */
export function inEditorTerms(
	{ key, message }: PolicyMistake,
	policy: PartialPolicy,
	answered: readonly EditorQuestion[],
): PolicyMistake {
	const steps = parsePath(key) ?? [];
	const question = steps[0] === 'guards' ? answered[Number(steps[1])] : undefined;
	const labels: string[] = [];
	let kind = '';
	let value = policy as JsonValue | undefined;
	let list = '';
	for (const step of steps) {
		if (typeof step === 'string') {
			const owner = objectOf(value);
			if (typeof owner.kind === 'string') kind = owner.kind;
			value = owner[step];
			list = step;
			if (!UNNAMED.includes(step)) labels.push(fieldLabel(step, owner));
		} else if (typeof step === 'number' && Array.isArray(value)) {
			value = value[step];
			labels.push(rowLabel(list, value, step + 1));
		}
	}
	if (question) labels.splice(0, 2, question.label);
	const notANumber = typeof value === 'string' && message.includes('must be a number');
	return {
		key: labels.join(' > ') || key,
		message: notANumber
			? `${quote(value)} is not a plain number. Write it like 1500 or 0.5.`
			: withLabels(message, kind, question ? [question] : []),
	};
}

const kindNamed = (name: unknown) => GUARD_KINDS.find(({ kind }) => kind === name);

function fieldLabel(key: string, { kind }: JsonObject): string {
	const field = kindNamed(kind)?.fields[key];
	return field?.label ?? LABELS[key] ?? key;
}

function rowLabel(list: string, row: JsonValue | undefined, number: number): string {
	if (ROWS.includes(list)) return `${LABELS[list]} ${number}`;
	if (!isObject(row)) return quote(row);
	if (list === 'tools') return row.name ? `Tool ${quote(row.name)}` : 'A tool';
	if (list === 'rules') return `Rule ${quote(row.name)}`;
	if (list !== 'guards') return quote(row.argument);
	const guard = `${kindNamed(row.kind)?.label ?? 'Combined'} guard`;
	return row.argument ? `${guard} on ${quote(row.argument)}` : guard;
}
