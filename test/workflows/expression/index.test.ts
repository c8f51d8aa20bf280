import { steadinessOf } from '../../../src/workflows/expression';

const judge = (code, interval = {}) =>
	steadinessOf(`=a {{ ${code} }} b`, {
		severalItems: true,
		addsGate: false,
		liesAhead: (node) => node === 'Gate',
		mayRunAgain: (node) => node === 'Looped',
		...interval,
	});

test.each([
	'$json.output.to',
	'$json?.["a b"][0]',
	'JSON.stringify($json)',
	'$input.item.json.to.toLowerCase().trim()',
	"$('Agent').item.json.output",
	"$('Looped').item.json.output",
	"$('Agent').first().json.to",
	"$('Agent').all().map((item) => item.json.to).join(', ')",
	'$json.path.split("/").pop()',
	'[...$json.to].sort().reverse()[0]',
	'$json.rows.reduce((all, { id }) => { all.push(id); return all }, [])',
	'(() => { const row = {}; row.a = $json.a; return row })()',
	'{ to: $json.to, $now: 1 }',
	'$if($json.urgent, $vars.pager, $json.to)',
	'DateTime.fromISO($json.day).plus({ days: 1 }).toISO()',
	'new Date($json.day).toISOString()',
	'$execution.id + $workflow.name + $binary.data.fileName',
])('%s is steady', (code) => {
	expect(judge(code)).toMatchObject({ drift: undefined, varies: false, changesItems: false });
});

test.each([
	'$now.toFormat("yyyy")',
	'$json.name + "-" + Date.now()',
	'`${$json.name}-${$itemIndex}`',
	'JSON.stringify({ text: $json.text, at: $now.toISO() })',
	'$json.day || new Date().toISOString()',
	'$ifEmpty($json.day, $today)',
])("%s varies, but not in the model's part", (code) => {
	expect(judge(code)).toMatchObject({ drift: undefined, varies: true });
});

test.each([
	['$json.to[$itemIndex]', 'a position'],
	['$json.to[$runIndex]', 'a position'],
	['Math.random() < 0.5 ? $json.a : $json.b', 'chance'],
	['$now.second % 2 ? "a" : "b"', 'the clock'],
	['$if(Date.now() % 2, $json.a, $json.b)', 'the clock'],
	['($json.a + Date.now()).slice(-20)', 'the clock'],
	['$now.toFormat($json.format)', 'the clock'],
	['(() => { const t = Date.now(); return $json.to[t % 2] })()', 'the clock'],
	['$json.to.randomItem()', 'chance'],
	['$input.first().json.to', 'other items'],
	['$input.all().length', 'other items'],
	['$items()[0].json.to', 'other items'],
	['$node["Agent"].json.to', 'by its place'],
	["$('Agent').itemMatching(0).json.to", 'by its place'],
	["$('Looped').last().json.to", 'may run again'],
	["$('Gate').item.json.to", 'has not put the item out'],
	['$($json.node).item.json.to', 'not written out'],
	['$prevNode.name', '$prevNode'],
	['$parameter.subject', '$parameter'],
	['$execution.customData.get("to")', 'customData'],
	['$somethingNew', '$somethingNew'],
	['$json.to +', 'cannot be read'],
])('%s may differ', (code, cause) => {
	expect(judge(code).drift).toContain(cause);
});

test.each([
	'$json.to.shift()',
	"$('Agent').item.json.to.sort()",
	'$json.to = "a"',
	'delete $json.to',
	'$json.count++',
	'$json.rows.map((row) => (row.to = 1))',
	'Object.assign($json, $json.more)',
	'[].pop.call($json.to)',
	'$json.to[$json.method]()',
])('%s may change the item', (code) => {
	expect(judge(code)).toMatchObject({ changesItems: true, drift: expect.any(String) });
});

test.each(['$input.first().json.to', '$node["Agent"].json.to', '$json.to[$itemIndex]'])(
	'%s is steady for a single item',
	(code) => expect(judge(code, { severalItems: false }).drift).toBeUndefined(),
);

test('the field gate differs only where it is added, and its ids are no data', () => {
	const drifts = (code) => judge(code, { addsGate: true }).drift !== undefined;
	expect(['$json', '$json[$json.key]', '$input.item', '$json.gate.call'].every(drifts)).toBe(true);
	expect(['$json.to', '$json.gate.idempotencyKey'].some(drifts)).toBe(false);
});

test('lists the code that reads data', () => {
	expect(judge("$json.a.trim() + $now + $('B').first().json.c").reads).toEqual([
		'$json.a',
		"$('B').first().json.c",
	]);
});

test('braces after one backslash are not read, and after two they are', () => {
	const interval = {
		severalItems: false,
		addsGate: false,
		liesAhead: Boolean,
		mayRunAgain: Boolean,
	};
	const drifts = ['=a\\{{ $json.b }}', '=a\\\\{{ $json.b }}'].map(
		(text) => steadinessOf(text, interval).drift,
	);
	expect(drifts).toEqual([expect.stringContaining('cannot be read'), undefined]);
});
