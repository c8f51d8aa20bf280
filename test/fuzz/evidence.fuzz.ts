import fc from 'fast-check';
import { verdictOf } from '../../src/core/decision';
import { assessCallEvidence, assessReplyEvidence, runSucceeded } from '../../src/core/evidence';
import { readMessages, readTranscript } from '../../src/core/evidence/transcript';
import { policyOf, run } from '../core/evidence/support';
import { CLAIMS } from '../core/evidence/wordings';
import { jsonObject, textOf } from './arbitraries';
import { fuzzing } from './settings';

const compare = [{ result: 'total', op: '>=', argument: 'amount' }];
const requires = [{ tool: 'get', same: { id: 'id' }, compare }];
const tools = [
	{ name: 'ground', evidence: { grounded: ['id'] } },
	{ name: 'refund', evidence: { requires } },
	{ name: 'any', evidence: { grounded: 'auto', requires, claims: ['id'] } },
];
let policy, retrieval;
beforeAll(async () => {
	policy = await policyOf({ tools });
	retrieval = await policyOf({ tools, evidence: { sources: { minScore: 0.5 } } });
});

const contextOf = (runs) => ({ policy, transcript: { runs, userTexts: [] }, now: 0 });
const allows = (name, args, runs) =>
	assessCallEvidence({ call: { name, args } }, contextOf(runs)).findings.length === 0;

const identifier = fc
	.stringMatching(/^[A-Z]{0,3}[-_]?[1-9]\d{0,5}$/)
	.filter((id) => /^\w/.test(id));
const prose = textOf(
	...['I have ', 'has been ', 'sent ', 'cancelled', 'Done', ' and ', ' not ', 'A1', ' now ', 'is '],
	...['"', '[1]', '(source: a)', ' says ', '…', '. ', ', ', ': ', '?', '\n', '```', '{', 'Error'],
);
const KEYS = `role type content text error status data response tool_calls function name arguments
	tool_call_id action tool toolInput observation citations source quote score id total answer check`;
const WORDS = 'user assistant tool tool_use tool_result text function_call mcp_call get error A1';
const { shaped } = fc.letrec((tie) => ({
	shaped: fc.oneof(
		{ maxDepth: 4 },
		fc.oneof(fc.constantFrom(...WORDS.split(' '), null, true, false, 0, 404), prose, jsonObject),
		fc.array(tie('shaped'), { maxLength: 3 }),
		fc.dictionary(fc.constantFrom(...KEYS.split(/\s+/)), tie('shaped'), { maxKeys: 5 }),
		tie('shaped').map((value) => JSON.stringify(value)),
	),
}));
const anyRuns = fc.array(
	fc.record({
		tool: fc.constantFrom('get', 'send_email', 'crm'),
		args: jsonObject,
		result: shaped,
	}),
	{ maxLength: 3 },
);

/** The wrappers that n8n and MCP put around a result. */
const wrapped = fc
	.array(
		fc.constantFrom(
			(value) => JSON.stringify(value),
			(value) => [{ response: JSON.stringify(value) }],
			(value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] }),
		),
		{ maxLength: 3 },
	)
	.map((wrappers) => (value) => wrappers.reduce((inner, wrap) => wrap(inner), value));

it('any record of runs is read or refused with a reason', () => {
	const item = fc.tuple(fc.constantFrom('messages', 'intermediateSteps'), fc.array(shaped));
	const property = fc.property(item, ([key, value]) => {
		const read = readTranscript({ [key]: value });
		expect(Array.isArray(read.runs) || read.code === 'evidence.unreadable').toBe(true);
	});
	fc.assert(property, fuzzing);
});

it('any output gets an assessment, and every abstention says what to fetch', () => {
	const property = fc.property(shaped, anyRuns, (output, runs) => {
		const call = { name: 'any', args: { id: output, amount: output } };
		for (const { findings, missing } of [
			assessCallEvidence({ call, counterPosition: output }, contextOf(runs)),
			assessReplyEvidence({ output }, contextOf(runs)),
			assessReplyEvidence({ output }, { ...contextOf(runs), policy: retrieval }),
		]) {
			expect(verdictOf(findings) !== 'abstain' || missing.length > 0).toBe(true);
		}
	});
	fc.assert(property, fuzzing);
});

it('results pair with calls in order, however their ids repeat', () => {
	const rounds = fc.array(fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 4 }));
	const property = fc.property(rounds, (idsByRound) => {
		const messages = idsByRound.flatMap((ids, round) => [
			{ role: 'assistant', tool_calls: ids.map((id, at) => ({ id, name: `${round}.${at}` })) },
			...ids.map((id, at) => ({ role: 'tool', tool_call_id: id, content: `${round}.${at}` })),
		]);
		const { runs } = readMessages(messages);
		expect(runs.filter(({ tool, result }) => tool === result)).toHaveLength(
			idsByRound.flat().length,
		);
	});
	fc.assert(property, fuzzing);
});

it('a record grounds its own identifier and no other, in any wrapper', () => {
	const property = fc.property(identifier, identifier, wrapped, (id, other, wrap) => {
		const runs = [run('get', { id }, wrap({ id, note: `Order ${id} is open.` }))];
		expect(allows('ground', { id }, runs)).toBe(true);
		for (const altered of [other, id.slice(1), id.slice(0, -1), `${id}0`]) {
			expect(allows('ground', { id: altered }, runs)).toBe(altered === id);
		}
	});
	fc.assert(property, fuzzing);
});

it('neither an error nor an echo grounds anything, in any wrapper', () => {
	const property = fc.property(identifier, prose, wrapped, (id, words, wrap) => {
		const input = `So ${words} ${id}`;
		const failed = run('get', {}, wrap({ error: `No ${id}`, id }));
		expect(runSucceeded(failed, policy)).toBe(false);
		expect(allows('ground', { id }, [failed, run('think', { input }, wrap(input))])).toBe(false);
	});
	fc.assert(property, fuzzing);
});

it('a long transcript gives many calls the verdicts that the latest lookups call for', () => {
	const small = fc.integer({ min: 995, max: 1005 });
	const pairs = fc.array(fc.tuple(fc.oneof(small, small.map(String)), small), { minLength: 12 });
	const property = fc.property(pairs, pairs, (lookups, calls) => {
		const runs = lookups.map(([id, total]) => run('get', { id }, { total }));
		const totals = new Map(lookups.map(([id, total]) => [Number(id), total]));
		for (const [id, amount] of calls) {
			expect(allows('refund', { id, amount }, runs)).toBe(totals.get(Number(id)) >= amount);
		}
	});
	fc.assert(property, fuzzing);
});

it('a claim after a failed write is blocked, however the reply is dressed', () => {
	const dress = fc.constantFrom(
		(text) => `Hello Dana,\r\n\r\n${text}\r\n\r\nAnything else?`,
		(text) => `\ufeff${text.replaceAll("'", '’').replaceAll(' ', '\u00a0')}`,
		(text) => text.toLowerCase(),
	);
	const property = fc.property(
		fc.constantFrom(...CLAIMS),
		dress,
		fc.boolean(),
		([tool, text], dressed, asJson) => {
			const output = asJson ? JSON.stringify({ message: dressed(text) }) : dressed(text);
			const { findings } = assessReplyEvidence(
				{ output },
				contextOf([run(tool, {}, 'Error: down')]),
			);
			expect(verdictOf(findings)).toBe('block');
		},
	);
	fc.assert(property, fuzzing);
});

it("an amount on record passes in any country's notation, and another does not", async () => {
	const checking = await policyOf({ evidence: { checkClaims: false, checkValues: true } });
	const locale = fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'es-ES', 'pt-BR', 'fr-FR');
	const property = fc.property(fc.integer({ min: 500, max: 1e9 }), locale, (cents, place) => {
		const format = new Intl.NumberFormat(place, { style: 'currency', currency: 'EUR' });
		const context = { ...contextOf([run('get', {}, { total: cents / 100 })]), policy: checking };
		const passes = (stated) =>
			assessReplyEvidence({ output: `Total: ${format.format(stated / 100)}.` }, context).findings
				.length === 0;
		expect([passes(cents), passes(cents + 7)]).toEqual([true, false]);
	});
	fc.assert(property, fuzzing);
});
