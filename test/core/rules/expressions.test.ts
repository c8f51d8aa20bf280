import fc from 'fast-check';
import { decideOne, policyWith, ruling, valueOf } from './support';

const runs = [
	{ tool: 'get_order', args: { id: 7 }, result: '[{"total":"200.50","tags":["a"]}]', time: 1e12 },
	{ tool: 'get_order', args: { id: 8 }, result: [{ total: 5 }, { total: 6 }] },
	{ tool: 'get_order', args: { id: 9 }, result: { error: 'not found' }, isError: true },
];
const args = { n: 2, text: '2', list: [0.1, 0.2], to: 'Carla <Carla@Example.com>, bo@x.org' };

test.each([
	'0.1 + 0.2 == 0.3 && sum(args.list) == 0.3 && 19.99 * 3 == 59.97 && 1.1 - 1 == 0.1',
	'args.n * 2 == 4 && 7 / 2 == 3.5 && 7 % 2.0 == 1 && -args.n == -2 && size(args.list) + 0.5 == 2.5',
	'(args.n > 1 ? 1 : 2.5) == 1 && 2.0 in [1, 2] && args.n in [1, 2.0]',
	'args.text <= 5 && args.text == 2 && args.text + args.text == 4 && "10" > "5"',
	'int(args.text) == 2 && double(args.text) == 2 && string(args.n) == "2" && "a" + "b" == "ab"',
	'args.list[size(args.list) - 1] == 0.2 && args["n"] == 2 && "abc".substring(args.n) == "c"',
	'has(args.n) && !has(args.cc) && !has(args.cc.name) && "n" in args && !("toString" in args)',
	'type(args.text) == string && type(args.text) != list && args.n != null',
	'args.list.all(x, x < 1) && args.list.filter(x, x > 0.1).map(x, x * 10) == [2]',
	'args.list.exists_one(args, args == 0.1) && args.exists(key, key == "n")',
	'tool == "act" && effect == "write" && trusted.role == "clerk"',
	'last("get_order", {"id": "7"}).result.total > 200.49 && last("get_*").args.id == 8',
	'last("get_order", {"id": 9}) == null && size(runs) == 2 && has(last("get_order").result)',
	'sum(rows(last("get_order").result).map(row, row.total)) == 11 && sum([]) == 0',
	'runs[0].time == timestamp(1000000000) && runs[0].time == timestamp(1e12) && !has(runs[1].time)',
	'now - timestamp("2030-06-13") < duration("1d15h") && now - duration("1h") > timestamp("2030-06-14 13:00")',
	'now.getHours() == 16 && now.getHours("UTC") == 14 && now.getMinutes("Asia/Kolkata") == 0',
	'now.getDayOfWeek() == 5 && duration("2h").getMinutes() == 120 && int(now) == 1907677800',
	'addresses(args.to) == ["carla@example.com", "bo@x.org"]',
	'args.to.matches("(?i)^carla") && !matches(args.text, "[a-z]") && args.to.lowerAscii().endsWith(".org")',
	'args.missing > 1 || true // a comment',
])('%s', async (expression) => {
	const around = { runs, trusted: { role: 'clerk' }, timeZone: 'Europe/Berlin' };
	expect(await valueOf(expression, args, around)).toBe(true);
	expect(await valueOf(`!(${expression}\n)`, args, around)).toBe(false);
});

test.each([
	'args.city == "Köln" && args.city in ["Köln"] && args.city in {"Köln": 1}',
	'args.city.contains("ö") && args.city.startsWith("Kö") && args.city.endsWith("öln")',
	'args.city.matches("^Köln$")',
])('reads an accented letter alike in both its spellings: %s', async (expression) => {
	for (const [inRule, inCall] of [
		['NFC', 'NFD'],
		['NFD', 'NFC'],
	]) {
		const rule = expression.normalize(inRule);
		expect(await valueOf(rule, { city: 'Köln'.normalize(inCall) })).toBe(true);
		expect(await valueOf(rule, { city: 'Koln' })).toBe(false);
	}
});

test('adds up any amounts of cents exactly', async () => {
	const policy = await ruling('sum(args.parts) == args.total');
	await fc.assert(
		fc.asyncProperty(fc.array(fc.integer({ min: 0, max: 1e9 })), async (cents) => {
			const total = cents.reduce((a, b) => a + b, 0) / 100;
			const decision = await decideOne(policy, { parts: cents.map((one) => one / 100), total });
			return decision.verdict === 'allow';
		}),
		{ seed: 1 },
	);
});

test.each([
	['args.amount < 5', { amout: 1 }, 'in args.amount, "amount" is missing. The nearest is "amout"'],
	['args.n < 5', { n: '1e0' }, 'only two numbers, times or durations can be put in order'],
	['args.n < 5', { n: null }, 'can be put in order'],
	['args.n < 5', { n: [1] }, 'can be put in order'],
	['!(args.n > 5)', { n: true }, 'can be put in order'],
	['int(args.n) < 5', { n: '' }, 'it needs a number'],
	['args.item.n < 5', { item: [{ n: 1 }] }, 'a list of 1 has no "n"'],
	['1 / args.n < 5', { n: 0 }, 'it divides by zero'],
	['args.n * 2 > 0', { n: 1e300 }, 'a number is too large'],
	['args.n', { n: 'true' }, 'it gives neither true nor false'],
	['trusted.role != "guest"', {}, 'the trusted value "role" is missing'],
	['last("get_order", {"id": 9}).result.total > 0', {}, 'no successful run of get_order'],
	['last("get_order", {"id": 8}).result.total > 0', {}, 'a list of 2 has no "total"'],
	['timestamp(args.n) < now', { n: 'yesterday' }, 'it needs a date'],
	['size(addresses(args.to)) > 0', { to: 'a@example.com <b@evil.test>' }, 'cannot be evaluated'],
	['size(recipients) == 0', {}, 'it is not known which arguments are recipients'],
	['args.list.all(x, x.n < 5)', { list: [{ n: 1 }, {}] }, '"n" is missing'],
])('%s cannot be evaluated for %j, and blocks', async (expression, given, why) => {
	expect(await valueOf(expression, given, { runs })).toContain(why);
});

test.each([
	[
		'arg.amount < 5',
		'At character 1, "arg.amount < 5": "arg" is not a known name. Did you mean "args"?',
	],
	[
		'1 < 2 && lats("a") != null',
		'At character 10, "lats(\\"a\\") != null": "lats" is not a known function. Did you mean "last"?',
	],
	['args.to.endswith("a")', 'Did you mean "endsWith"?'],
	['last("a").reslt.total > 1', '"reslt" is not a known field of a run. Did you mean "result"?'],
	['runs.exists(r, r.tol == "a")', 'Did you mean "tool"?'],
	['runs.exists(r, x.tool == "a")', '"x" is not a known name'],
	['effect == "wirte"', 'Did you mean "write"?'],
	['args.amount <=', 'At its end: Unexpected token'],
	['args.amount = 5', 'At character 13'],
	['tool > 5', 'no such overload: string > int'],
	['size(args)', 'It gives a value of type int, but must give true or false'],
	['args.to.matches("(?=a)")', 'RE2 syntax'],
	['now.getHours("Europe/Berln") < 5', '"Europe/Berln" is no time zone'],
	['now - timestamp(args.at) < duration("30 days")', 'is no duration'],
	['args.ammount < 5', 'no argument "ammount". Did you mean "amount"?'],
	['args.to.matches(args.pattern)', 'A pattern must be written out'],
	['_(0, 1)', 'is not a known function'],
	[`${'('.repeat(200)}true${')'.repeat(200)}`, 'Exceeded maxDepth'],
])('finds the mistake in %s when the policy loads', async (require, message) => {
	const schema = { type: 'object', properties: { amount: { type: 'number' } } };
	const loading = policyWith({ schema, rules: [{ name: 'a', require }] });
	await expect(loading).rejects.toThrow('tools[0].rules[0].require: ');
	await expect(loading).rejects.toThrow(message);
});

describe('the bound on cost', () => {
	const list = Array.from({ length: 3000 }, (_, index) => index);
	const text = 'a'.repeat(500_000);

	test.each([
		'args.list.all(a, args.list.all(b, args.list.all(c, a + b + c >= 0)))',
		'args.list.exists(a, args.list.exists(b, b < 0)) || true',
		'args.list.all(a, a in args.list)',
		'args.list.all(a, !args.text.contains("b"))',
		'size(args.list.map(a, args.text).join()) > 0',
		'size(args.list.map(a, args.text + args.text)) > 0',
		'args.list.all(a, !args.text.matches("(a+)+b"))',
	])('stops %s', async (expression) => {
		expect(await valueOf(expression, { list, text })).toContain('1,000,000 steps');
	});

	test('leaves room for one pass, and for a pattern that would backtrack', async () => {
		const expression = 'args.list.all(a, a >= 0) && !args.text.matches("^(a+)+$")';
		expect(await valueOf(expression, { list, text: `${'a'.repeat(50_000)}!` })).toBe(true);
	});
});
