import { record } from '../../store/support';

const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();

/** A refund that was reviewed, edited and paid, and a query that was blocked. */
export function sampleRecords() {
	const refund = {
		callId: 'refund-1',
		call: { name: 'refund', args: { order_id: 'A1', amount: 250 } },
	};
	const edited = { ...refund, call: { name: 'refund', args: { order_id: 'A1', amount: 200 } } };
	return [
		record({
			...refund,
			time: minutesAgo(30),
			node: 'Enforce Tool Call',
			verdict: 'review',
			premise: 'The parcel arrived broken.',
			unchecked: [{ check: 'claims', message: 'The note is in Finnish.' }],
			counterPosition: { why_wrong: 'There is no photo.', safer_alternative: 'Ask for one.' },
			evidence: [{ tool: 'get_order', args: { order_id: 'A1' }, excerpt: '{"total":250}' }],
			reasons: [{ code: 'number.above-max', message: '250 is more than 100.' }],
		}),
		record({
			...edited,
			time: minutesAgo(20),
			kind: 'approval',
			node: 'Approval Checkpoint',
			approver: { name: 'support-lead', authenticated: true },
			changes: [{ path: 'amount', from: 250, to: 200 }],
			comment: 'Without the postage.',
		}),
		record({
			...edited,
			time: minutesAgo(19),
			kind: 'outcome',
			node: 'Audit Trail',
			verdict: undefined,
			outcome: { status: 'succeeded', result: { id: 're_1' } },
		}),
		record({
			time: minutesAgo(5),
			executionId: '2',
			call: { name: 'execute_sql', args: { query: 'DELETE FROM users' } },
			verdict: 'block',
			reasons: [{ code: 'sql.write', message: 'DELETE changes data.' }],
		}),
	];
}

/** A record in which an agent or a reviewer wrote `text` wherever they can. */
export const recordOfText = (text) =>
	record({
		call: { name: text, args: { [text]: text } },
		workflow: { id: 'w1', name: text },
		node: text,
		premise: text,
		reply: text,
		counterPosition: { [text]: text },
		evidence: [{ tool: text, args: {}, excerpt: text }],
		reasons: [{ code: 'text.denied', message: text }],
		approver: { name: text, authenticated: false },
		comment: text,
		outcome: { status: 'failed', result: text },
	});
