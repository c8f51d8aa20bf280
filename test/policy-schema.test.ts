import Ajv from 'ajv';
import { GUARD_KINDS } from '../src/core/guards/registry';
import { guardSchema } from '../src/core/guards/schema';
import { loadPolicy } from '../src/engine/load-policy';
import { jsonObject } from '../src/base/schema-parts';
import { policySchema } from '../src/core/policy/schema';
import published from '../policy.schema.json';
import { generate } from '../scripts/policy-schema';

const fits = new Ajv().compile(published);
const loads = (policy) =>
	loadPolicy(policy).then(
		() => true,
		() => false,
	);
const withTool = (tool) => ({ version: 1, tools: [{ name: 'tool', ...tool }] });
const withGuard = (guard) => withTool({ guards: [{ argument: 'a', ...guard }] });

describe('policy.schema.json', () => {
	it('is what `npm run schema` writes', () => {
		expect(published).toEqual(generate({ policySchema, guardSchema, jsonObject }));
	});

	it.each([
		{ version: 1 },
		{ $schema: 'policy.schema.json', version: 1, mode: 'log-only', guards: [{ kind: 'secrets' }] },
		withTool({ risk: 'high', schema: { type: 'object' }, limits: [{ calls: 2, perSeconds: 60 }] }),
		withTool({ evidence: { grounded: ['id', { argument: 'sku', from: ['search'] }] } }),
		withGuard({ kind: 'url', hosts: ['example.com'], schemes: ['http'], onFail: 'review' }),
		...GUARD_KINDS.map(({ kind }) => withGuard({ kind })),
	])('accepts %j, as the loader does', async (policy) => {
		expect([fits(policy), await loads(policy)]).toEqual([true, true]);
	});

	it.each([
		{},
		{ version: 2 },
		{ version: 1, tool: [] },
		{ version: 1, tools: [{}] },
		withTool({ risk: 'extreme' }),
		withTool({ schema: 'object' }),
		withTool({ guards: [{ kind: 'number' }] }),
		withGuard({ kind: 'regex' }),
		withGuard({ kind: 'number', max: '5' }),
		withGuard({ kind: 'number', hosts: ['example.com'] }),
		withGuard({ kind: 'url', hosts: [] }),
	])('refuses %j, as the loader does', async (policy) => {
		expect([fits(policy), await loads(policy)]).toEqual([false, false]);
	});
});
