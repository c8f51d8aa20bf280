import type { NodeExecutionHint } from 'n8n-workflow';
import { excerpt } from '../../../src/base/text';
import type { Policy } from '../../../src/core/policy/policy';
import { markup } from '../../../src/web/html';
import type { ParameterContext } from '../parameters';
import { emptyGuardsOf } from '../policy';
import { mistypedNames, type KnownTools } from './names';

const MAX_WARNINGS = 5;
const MAX_LISTED = 20;

/** A hint whose text stays text, and can be pasted back into a field as it is. */
export function textHint(type: NodeExecutionHint['type'], text: string): NodeExecutionHint {
	return { type, message: markup`${excerpt(text, 1000)}`.text, location: 'outputPane' };
}

/**
 * What the editor should say after a run about the rules that check nothing.
 * @param complete Whether `tools` holds every tool and argument, or only those of some calls.
 */
export function policyWarnings(
	context: ParameterContext,
	policy: Policy,
	tools: KnownTools,
	complete: boolean,
): NodeExecutionHint[] {
	const warnings = [
		...emptyGuardsOf(context, policy).map(({ key, message }) => `${key}: ${message}`),
		...mistypedNames(policy, tools, complete),
	];
	return warnings.slice(0, MAX_WARNINGS).map((warning) => textHint('warning', warning));
}

/** The true names to write rules with, if there are any. */
export function nameHints(tools: KnownTools): NodeExecutionHint[] {
	if (tools.size === 0) return [];
	const lines = [...tools].slice(0, MAX_LISTED).map(([name, paths]) => {
		const shown = paths.slice(0, MAX_LISTED).map((path) => excerpt(path, 80));
		if (paths.length > shown.length) shown.push('…');
		return markup`<br><b>${excerpt(name, 80)}</b>: ${shown.join(', ') || 'no arguments'}`;
	});
	const message = markup`Names to use in rules:${lines}`.text;
	return [{ type: 'info', message, location: 'outputPane' }];
}
