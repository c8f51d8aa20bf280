import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { compileGuard, type Guard } from '../core/guards/compile';
import { parseJson } from '../base/json/parse';
import { isObject, type JsonObject } from '../base/json/value';
import { messageOf } from '../base/text';
import { failedExamples } from './examples';
import { compileExpressions } from '../core/policy/expressions';
import { explainIssue, mistakesIn, PolicyError } from '../core/policy/error';
import { Policy } from '../core/policy/policy';
import { policySchema, type PolicyDocument, type ToolEntry } from '../core/policy/schema';

const MAX_POLICY_LENGTH = 8 * 1024 * 1024;

const loaded = new LRUCache<string, Promise<Policy>>({
	max: 64,
	memoMethod: (text) => compile(text.replace(/^\ufeff/, '')),
});

/**
 * Checks and compiles a policy, given as JSON text or as an object.
 * Rejects with a `PolicyError` if it cannot be used.
 */
export async function loadPolicy(source: unknown): Promise<Policy> {
	const text = typeof source === 'string' ? source : (JSON.stringify(source) ?? '');
	if (text.length > MAX_POLICY_LENGTH) throw mistake('It is larger than 8 MB. Split it up.');
	const loading = loaded.memo(text);
	loading.catch(() => loaded.delete(text));
	return await loading;
}

/** A policy with shared ones beside it. Each is evaluated alone, and the strictest verdict wins. */
export async function withShared(own: Policy, shared: readonly Policy[]): Promise<Policy> {
	if (shared.length === 0) return own;
	const sources = [...(own.document.shared ?? []), ...shared.map(({ source }) => source)];
	return await loadPolicy({ ...own.source, shared: sources });
}

function mistake(message: string, key = ''): PolicyError {
	return new PolicyError([{ key, message }]);
}

async function compile(text: string): Promise<Policy> {
	if (text.trim() === '') throw mistake('It is empty. Start from { "version": 1, "tools": [] }.');
	const json = parseJson(text);
	if ('problem' in json) throw mistake(`It cannot be read as JSON: ${json.detail}.`);
	if (!isObject(json.value)) throw mistake('It must be an object, written in { }.');
	const parsed = policySchema.safeParse(json.value, { errorMap: explainIssue });
	if (!parsed.success) throw new PolicyError(mistakesIn(parsed.error.issues));

	// A first schema and a first parser each take a while to load, so the host gets a turn after them.
	await nextTurn();
	const shared = await Promise.all((parsed.data.shared ?? []).map(sharedLayers));
	const guards = await compileGuards(parsed.data);
	const policy = new Policy(
		json.value,
		parsed.data,
		guards,
		await compileExpressions(parsed.data),
		shared.flat(),
	);
	await nextTurn();
	const failures = failedExamples(policy.layers[0]);
	if (failures.length > 0) throw new PolicyError(failures);
	return policy;
}

/** A shared policy cannot know each workflow's tools, so it permits the unlisted ones by default. */
async function sharedLayers(source: JsonObject, index: number): Promise<readonly Policy[]> {
	try {
		return (await loadPolicy({ unlistedTools: 'allow', ...source })).layers;
	} catch (error) {
		if (!(error instanceof PolicyError)) throw error;
		const place = (key: string) => `shared[${index}]${key && '.'}${key}`;
		throw new PolicyError(error.mistakes.map(({ key, message }) => ({ key: place(key), message })));
	}
}

async function compileGuards(document: PolicyDocument) {
	const compiled = new Map<ToolEntry | PolicyDocument, Guard[]>();
	for (const [index, owner] of [document, ...document.tools].entries()) {
		const prefix = owner === document ? '' : `tools[${index - 1}].`;
		const guards = owner.guards.map((guard, position) =>
			compileGuard(guard).catch((error: unknown) =>
				Promise.reject(mistake(messageOf(error), `${prefix}guards[${position}]`)),
			),
		);
		compiled.set(owner, await Promise.all(guards));
	}
	return compiled;
}
