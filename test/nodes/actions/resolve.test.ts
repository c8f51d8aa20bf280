import { parameterResolver } from '../../../nodes/shared/actions/resolve';

test('evaluates each distinct expression once, at any depth', () => {
	const resolver = parameterResolver({
		url: '=https://example.com',
		to: '={{ a }}',
		options: { rows: [{ value: '={{ a }}' }, { value: '={{ b }}' }], limit: 5 },
	});
	const evaluate = jest.fn((expression) => expression.slice(4, 5).toUpperCase());

	expect(resolver.resolve(evaluate)).toEqual({
		url: 'https://example.com',
		to: 'A',
		options: { rows: [{ value: 'A' }, { value: 'B' }], limit: 5 },
	});
	expect(evaluate).toHaveBeenCalledTimes(2);
	expect(resolver.expressions.map(({ path }) => path)).toEqual([
		'to',
		'options.rows[0].value',
		'options.rows[1].value',
	]);
});

test('leaves an expression that stands in a value as text', () => {
	const resolved = parameterResolver({ text: '={{ a }}' }).resolve(() => ({ b: '={{ c }}' }));
	expect(resolved).toEqual({ text: { b: '={{ c }}' } });
});

test("leaves out a column mapper's list of columns, but not a database's schema", () => {
	const saved = { schema: 'public', columns: { mappingMode: 'defineBelow', schema: [{}] } };
	expect(parameterResolver(saved).resolve(String)).toEqual({
		schema: 'public',
		columns: { mappingMode: 'defineBelow' },
	});
});

describe('a query that its node fills in', () => {
	const resolver = parameterResolver({ query: "SELECT '{{ a }}', {{ b }}" }, ['query']);
	const fill = (a) => {
		const onRewrite = jest.fn();
		const { query } = resolver.resolve((code) => (code === '={{ a }}' ? a : 2), onRewrite);
		return { query, rewritten: onRewrite.mock.calls.length > 0 };
	};

	test('is resolved although it has no leading =', () => {
		expect(fill('costs 5$')).toEqual({ query: "SELECT 'costs 5$', 2", rewritten: false });
	});

	test.each(["a$'", '$&', '$$', '$`', '{{ b }}'])('is reported if a value holds %s', (value) => {
		expect(fill(value).rewritten).toBe(true);
	});
});
