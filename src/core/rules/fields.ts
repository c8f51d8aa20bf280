import type { ASTNode } from '@marcbachmann/cel-js';
import { own } from '../../base/json/value';
import { nearest, quote } from '../../base/text';
import { Unevaluable } from './facts';
import { kindOf } from './operators';
import { isRecord, numberOf } from './values';

export type Key = string | number;

const MAX_SUGGESTED_FROM = 200;

/** Splits `a.b[0]['c']` into `a` and the keys that are written out after it. */
export function fieldChainOf(node: ASTNode): { root: ASTNode; keys: Key[] } {
	const keys: Key[] = [];
	for (let root = node; ; ) {
		if (root.op !== '.' && root.op !== '[]') return { root, keys };
		const [owner, step] = root.args;
		const key =
			typeof step === 'string' ? step : step.op === 'value' ? ruleKeyOf(step.args) : undefined;
		if (key === undefined) return { root, keys };
		keys.unshift(key);
		root = owner;
	}
}

export function ruleKeyOf(value: unknown): Key | undefined {
	return typeof value === 'string' ? value : numberOf(value);
}

/** n8n hands a tool's one record over as a list of one, so in a result that list is the record. */
export function ruleFieldOf(owner: unknown, key: Key | undefined, inArguments: boolean): unknown {
	if (key === undefined) return undefined;
	if (isRecord(owner)) return own(owner, `${key}`);
	if (!Array.isArray(owner)) return undefined;
	if (typeof key === 'number') return owner[key];
	return owner.length === 1 && !inArguments && isRecord(owner[0]) ? own(owner[0], key) : undefined;
}

/** Says why `owner` has no such field. `root` is where the chain began. */
export function missingField(root: ASTNode, owner: unknown, key: Key | undefined): Unevaluable {
	const inArguments = root.op === 'id' && root.args === 'args';
	const record = Array.isArray(owner) && owner.length === 1 && !inArguments ? owner[0] : owner;
	const known = isRecord(record) ? Object.keys(record).slice(0, MAX_SUGGESTED_FROM) : undefined;
	const near = known && nearest(`${key}`, known);
	const hint = near && near !== key ? `. The nearest is ${quote(near)}` : '';
	const name = quote(key);

	if (root.op === 'call' && root.args[0] === 'last' && owner === null) {
		const [tool, wanted] = root.args[1];
		const lookup = tool.op === 'value' ? `${tool.args}` : 'the lookup';
		const same = wanted ? ' for this record' : '';
		const feedback = `Call ${lookup}${same}, and make this call again once that has succeeded.`;
		return new Unevaluable(`no successful run of ${lookup}${same} is on record`, feedback);
	}
	if (root.op === 'id' && root.args === 'trusted') {
		return new Unevaluable(
			`the trusted value ${name} is missing. Set it under Trusted Values, which Enforce Tool Call has from version 2${hint}`,
		);
	}
	const feedback = inArguments ? `Add the argument ${key}.` : undefined;
	const many = Array.isArray(owner) ? `a list of ${owner.length}` : kindOf(owner);
	return new Unevaluable(known ? `${name} is missing${hint}` : `${many} has no ${name}`, feedback);
}
