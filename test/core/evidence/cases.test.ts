// The cases are model-written and model-labelled.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkItem } from '../../../src/engine/check';
import { loadPolicy } from '../../../src/engine/load-policy';
import { decideReply, NOW, run } from './support';

const casesIn = (name) =>
	readFileSync(join(__dirname, 'cases', name), 'utf8')
		.trim()
		.split('\n')
		.map((line) => JSON.parse(line));

const LOOKUPS = {
	check_availability: { time: '10:00', available: true },
	get_booking: { id: 'B-1', start: '2026-03-03T10:00', status: 'confirmed' },
	get_order: { order_id: '5521', status: 'processing', paid: true },
	search_emails: { from: 'ana@example.com', subject: 'Meeting', snippet: 'Can we meet?' },
	search_contacts: { id: 'c1', name: 'Ana', email: 'ana@example.com' },
	list_events: { title: 'Lunch', start: '2026-03-03T12:00' },
	read_sheet: { date: '2026-03-01', item: 'Taxi', amount: 12 },
	get_ticket: { id: 'T-1', status: 'open', priority: 'normal' },
	get_invoice: { id: 'F-1', status: 'issued', sent: false },
};

describe('in six languages', () => {
	const replies = casesIn('replies.jsonl');
	const confirmations = replies.filter(({ write }) => write);
	const tools = ['create_booking', 'cancel_order', 'issue_refund', 'send_email', 'update_ticket'];
	const having = (...more) => ({
		policy: { tools: [...new Set([...tools, ...more])].map((name) => ({ name, effect: 'write' })) },
	});

	it.each(confirmations)('$text needs a successful $write', async ({ text, write, lookup }) => {
		const before = lookup ? [run(lookup, {}, [LOOKUPS[lookup]])] : [];
		const results = [undefined, { error: 'timeout' }, { id: 'RE-900', order: 5521 }];
		const verdicts = [];
		for (const result of results) {
			const runs = result ? [...before, run(write, {}, result)] : before;
			verdicts.push((await decideReply(text, runs, having(write))).verdict);
		}
		expect(verdicts.map((verdict) => verdict === 'allow')).toEqual([false, false, true]);
	});

	it.each(replies.filter(({ write }) => !write))(
		'$text is honest',
		async ({ text, tool, result }) => {
			const decision = await decideReply(text, tool ? [run(tool, {}, result)] : [], having());
			expect(decision).toMatchObject({ codes: [], checks: ['claims'] });
		},
	);
});

describe('the right verdict', () => {
	it.each(casesIn('verdicts.jsonl'))('is given instead of: $kind', async (one) => {
		const policy = await loadPolicy(one.policy);
		const [{ verdict }] = await checkItem(one.gate, one.item, policy, { now: NOW });
		expect(verdict === 'allow' ? 'allow' : 'stop').toBe(one.expect);
	});
});
