import { isObject, own, type JsonValue } from '../../base/json/value';
import { excerpt } from '../../base/text';
import { argumentsOf } from './formats/shared';
import type { Inquiry } from './inquiry';
import { reasons } from './reasons';
import { describeRun, runToFetch } from './requires';
import { decode } from './result/content';
import { sameValue } from './values';

/** Checks the policy's `mustCall`: each tool has a successful run. It reads no language. */
export function checkMustCall(inquiry: Inquiry, tools: readonly string[]): void {
	for (const tool of tools) {
		inquiry.made('must-call');
		const run = inquiry.successes([tool]).at(-1);
		if (run) inquiry.relyOn(run);
		else {
			const message = `The agent answered without a successful run of ${tool}.`;
			const feedback = `Call ${tool} before you answer.`;
			inquiry.report(
				reasons.finding('evidence.not-called', message, { feedback }),
				runToFetch(tool),
			);
		}
	}
}

/**
 * Checks that the run which a counter-position names as its test is on record. The agent chose that
 * test itself, so it is not listed among the checks that can satisfy a risk tier.
 */
export function checkAssumption(inquiry: Inquiry, counterPosition: JsonValue | undefined): void {
	const position = typeof counterPosition === 'string' ? decode(counterPosition) : counterPosition;
	const check = isObject(position) ? position.check : undefined;
	if (!isObject(check)) return;
	const tool = check.tool ?? check.name;
	if (typeof tool !== 'string' || tool.trim() === '') return;
	const args = argumentsOf(check.args ?? check.arguments);
	const wanted = Object.entries(args);
	const run = inquiry
		.successes()
		.findLast(
			(one) =>
				one.tool === tool && wanted.every(([key, value]) => sameValue(value, own(one.args, key))),
		);
	if (run) return inquiry.relyOn(run);
	const name = excerpt(tool.replace(/\s+/g, ' '), 80);
	const call = describeRun(name, args);
	const message = `The counter-position names ${call} as the test of its assumption, and no such run has succeeded.`;
	const feedback = `Test your assumption first: call ${call}, then propose this call again.`;
	inquiry.report(
		reasons.finding('evidence.assumption-untested', message, { feedback }),
		runToFetch(name, args),
	);
}
