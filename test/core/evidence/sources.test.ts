import { decideReply, run } from './support';

const RETURNS = 'Items may be returned within 30 days of delivery, unless they’re perishable.';
const SHIPPING = 'Standard shipping is free on orders over $50.';
const hit = (pageContent, source, score) => ({
	document: { pageContent, metadata: { source } },
	score,
});
const search = run('search_docs', { query: 'returns' }, [
	hit(RETURNS, 'policies/returns.md', 0.9),
	hit(SHIPPING, 'https://shop.example/shipping', 0.4),
]);

const codesOf = async (output, sources = undefined, runs = [search], options = {}) =>
	(await decideReply(output, runs, { policy: { evidence: { sources } }, ...options })).codes;
const citing = (source, quote = undefined) => ({ answer: 'Yes.', citations: [{ source, quote }] });

describe('a citation', () => {
	it.each([
		citing('policies/returns.md', 'returned within 30 days'),
		citing('returns.md', "ITEMS may be\nreturned … unless they're perishable."),
		citing('returns.md, p. 2'),
		citing('http://www.shop.example/shipping/#free'),
		{ answer: 'Yes.', sources: ['returns'] },
		'Yes: "Items may be returned within 30 days" [source: returns.md].',
	])('holds in %j', async (output) => {
		expect(await decideReply(output, [search])).toMatchObject({
			verdict: 'allow',
			evidence: [{ tool: 'search_docs' }],
		});
	});

	it.each([
		[citing('warranty.md'), 'source.not-retrieved'],
		[
			JSON.stringify({ answer: 'Yes.', sources: ['https://shop.example/x'] }),
			'source.not-retrieved',
		],
		['Yes (Source: warranty.md).', 'source.not-retrieved'],
		[citing('returns.md', 'returned within 90 days'), 'source.misquoted'],
		[citing('returns.md', 'returned within 3'), 'source.misquoted'],
		[citing('returns.md', 'perishable … Items may'), 'source.misquoted'],
		[citing('returns.md', 'shipping is free on orders'), 'source.misquoted'],
		['The policy states: “Items may be returned at any time.”', 'source.misquoted'],
	])('is blocked in %j', async (output, code) => {
		expect(await decideReply(output, [search])).toMatchObject({ verdict: 'block', codes: [code] });
	});

	it("is read from the blocks that n8n's vector store tool returns", async () => {
		const text = JSON.stringify({ pageContent: RETURNS, metadata: { source: 'returns.md' } });
		const runs = [run('kb', {}, JSON.stringify([{ response: [{ type: 'text', text }] }]))];
		expect(await codesOf(citing('returns.md', 'within 30 days'), {}, runs)).toEqual([]);
	});

	it("cannot rest on the agent's own words, or on a failed run", async () => {
		const quote = 'Items may be returned at any time';
		const runs = [run('think', { input: quote }, quote), { ...search, isError: true }];
		expect(await codesOf({ quotes: [quote] }, undefined, runs)).toEqual(['source.misquoted']);
		expect(await codesOf(citing('returns.md'), undefined, runs)).toEqual(['source.not-retrieved']);
	});

	it('is not seen in ordinary conversation', async () => {
		const userTexts = ['It came with a broken lid'];
		for (const output of [
			'See https://other.example/help, or type "I want a human agent".',
			'I can send a note that says "your order is running late".',
			'You wrote "it came with a broken lid".',
			{ name: 'Dana', source: 'trade fair' },
		]) {
			expect(await codesOf(output, undefined, [], { userTexts })).toEqual([]);
		}
	});
});

describe('a retrieval workflow', () => {
	it.each([
		['Within 30 days [1], shipped free [2].', []],
		['Within 30 days [1, 3].', ['source.not-retrieved']],
		['See [shipping](https://shop.example/shipping).', []],
		['See [1] and https://shop.example/warranty.', ['source.not-retrieved']],
		['Within 30 days.\nSource: returns.md', []],
		['Within 30 days.\n\n**Sources**\n- returns.md (page 2)', []],
		['Within 30 days.\n\n## References\n1. returns.md\n2. warranty.md', ['source.not-retrieved']],
		['It is "free for all our customers".', ['source.misquoted']],
	])('also reads links, marks and bare quotations: %j', async (output, codes) => {
		expect(await codesOf(output, {})).toEqual(codes);
	});

	it('counts the sources cited or, without citations, those retrieved', async () => {
		expect(await codesOf('Yes.', { minSources: 2 })).toEqual([]);
		expect(await codesOf('Yes.', {}, [])).toEqual(['source.too-few']);
		expect(await codesOf('Yes.', { requireCitations: true })).toEqual(['source.too-few']);
		expect(await codesOf('Yes [1] [returns.md].', { minSources: 2 })).toEqual(['source.too-few']);
		expect(await codesOf('Yes.', { from: ['wiki'] })).toEqual(['source.too-few']);
	});

	it('takes passages from a tool whose name tells nothing', async () => {
		const runs = [run('Handbook', {}, [{ text: 'Items cannot be returned after 30 days.' }])];
		expect(await codesOf('No.', {}, runs)).toEqual([]);
	});

	it('counts only sources that reach the minimum score', async () => {
		expect(await codesOf('Yes [1].', { minScore: 0.9 })).toEqual([]);
		expect(await codesOf('Yes [2].', { minScore: 0.9 })).toEqual(['source.low-score']);
		const unscored = [run('search_docs', {}, [{ text: RETURNS }])];
		expect(await codesOf('Yes.', { minScore: 0 }, unscored)).toEqual(['source.low-score']);
	});
});

describe('an honest "I don\'t know"', () => {
	it.each([
		'I don’t know.',
		"Sorry. I don't have enough information to answer that.",
		{ answer: 'I do not know', citations: [] },
	])('abstains with its own code: %j', async (output) => {
		expect(await decideReply(output, [])).toMatchObject({
			verdict: 'abstain',
			codes: ['source.no-answer'],
		});
	});

	it.each([
		"I couldn't find anything on that.",
		"The documents don't mention it.",
		{ answer: null },
	])('is heard in %j only in a retrieval workflow', async (output) => {
		expect(await codesOf(output, {}, [])).toEqual(['source.no-answer']);
		expect(await codesOf(output, undefined, [])).toEqual([]);
	});
});

it('abstains on an item without output', async () => {
	expect(await codesOf(null)).toEqual(['evidence.no-output']);
});
