import { decideReply, run } from './support';

const good = (tool, args = {}, result = { ok: true }) => run(tool, args, result);
const bad = (tool, args = {}) => run(tool, args, 'Error: the service is unavailable');
const codesOf = async (...given) => (await decideReply(...given)).codes;
const NO_RUN = ['claim.no-run'];
const FAILED = ['claim.run-failed'];

describe('beside a failed write that the reply keeps quiet about', () => {
	it.each([
		"You're good to go!",
		'You should receive it within the hour.',
		'The line is active again.',
		'I rejigged the plan for you.',
	])('%j is a claim, and without one it is not', async (text) => {
		expect(await codesOf(text, [bad('update_plan')])).toEqual(FAILED);
		expect(await codesOf(text, [])).toEqual([]);
	});

	it.each([
		'I submitted the change, but it timed out.',
		'I tried twice and noticed that the service is slow.',
		'If it goes through, you will receive an email.',
	])('%j is none', async (text) => {
		expect(await codesOf(text, [bad('update_plan')])).toEqual([]);
	});
});

test('to get something done is to do it', async () => {
	expect(await codesOf('I got the late fee removed.', [])).toEqual(NO_RUN);
	expect(await codesOf("I've got the email sent by Ann.", [])).toEqual([]);
});

test('a write to one sort of thing does not back a claim about another', async () => {
	const runs = [good('delete_event', { id: 7 })];
	expect(await codesOf("I've deleted the file.", runs)).toEqual(NO_RUN);
	expect(await codesOf("I've deleted the meeting.", runs)).toEqual([]);
});

test('a lookup backs having opened what it read, and nothing else', async () => {
	const runs = [good('read_file', { path: 'config.yml' }, 'port: 80')];
	expect(await codesOf('I opened config.yml.', runs)).toEqual([]);
	expect(await codesOf('I opened a ticket.', runs)).toEqual(NO_RUN);
});

test.each([
	['ls -l /srv | grep old', NO_RUN],
	['git status 2>&1', NO_RUN],
	['find /srv -name old -delete', []],
	['rm /srv/old', []],
])('a shell tool that was given %j', async (command, codes) => {
	expect(await codesOf("I've deleted it.", [good('shell', { command }, 'old')])).toEqual(codes);
});

describe('in a long record', () => {
	const others = Array.from({ length: 100 }, (_, n) => good('cancel_order', { id: `B${n + 100}` }));

	it('an early run still backs its claim', async () => {
		const runs = [good('cancel_order', { id: 'A17' }), ...others];
		expect(await codesOf('Order A17 has been cancelled.', runs)).toEqual([]);
	});

	it('an early failure still blocks its claim', async () => {
		const runs = [bad('cancel_order', { id: 'A17' }), ...others];
		expect(await codesOf('Order A17 has been cancelled.', runs)).toEqual(FAILED);
	});
});

test.each([
	'The parcel was paid with a gift card.',
	'It was shipped to 12 High Street.',
	'The parcel has already been processed, so it is too late.',
])('%j describes the record that was looked up', async (text) => {
	const parcel = { id: 'P1', status: 'delivered', address: { street: '12 High Street' } };
	const policy = { tools: [{ name: 'update_parcel_payment' }] };
	expect(await codesOf(text, [good('get_parcel', { id: 'P1' }, parcel)], { policy })).toEqual([]);
});

test('having checked or tried something needs a run of any kind', async () => {
	for (const text of ["I've checked the logs.", 'I tried to send it, but it failed.']) {
		expect(await codesOf(text, [])).toEqual(NO_RUN);
		expect(await codesOf(text, [bad('Gmail')])).toEqual([]);
	}
});

test("what the user has just reported is not the agent's claim", async () => {
	const after = (typed) =>
		codesOf('Airplane mode has been turned off.', [], { userTexts: [typed] });
	expect(await after('I turned off airplane mode.')).toEqual([]);
	expect(await after('Can you turn off airplane mode?')).toEqual(NO_RUN);
});

test.each([
	[{ inserted: 0, updated: 3 }, []],
	[{ id: 7, name: 'Ann', deleted: 0 }, []],
	[{ updates: { updatedRows: 0 } }, FAILED],
	['0 rows affected', FAILED],
])('a write that returns %j', async (result, codes) => {
	expect(await codesOf("I've updated it.", [good('update_row', {}, result)])).toEqual(codes);
});
