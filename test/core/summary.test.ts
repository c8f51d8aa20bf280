import fc from 'fast-check';
import { decisionRecord } from '../../src/core/record';
import { chatSafe, summarize } from '../../src/core/summary';

const secret = ['gh', 'p_', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('');
const decision = {
	verdict: 'block',
	enforced: true,
	call: { name: 'send_email', args: { body: `Use ${secret}` } },
	reasons: [
		{ code: 'a', path: 'to', message: `"x@example.org" with ${secret} is not permitted.` },
		{ code: 'b', message: 'More.' },
	],
};

test('a summary names the verdict, the tool and the first reason, and no secret', () => {
	expect(summarize(decision)).toMatch(
		/^Blocked: send_email\. to: "x@example\.org" with \S.* is not permitted\. \(\+1 more\)$/,
	);
	expect(summarize(decision)).not.toContain(secret);
});

test('a record holds no secret, and leaves the call as it was', () => {
	const record = decisionRecord({ time: 'now' }, { callId: 'c', premise: secret }, decision);

	expect(JSON.stringify(record)).not.toContain(secret);
	expect(decision.call.args.body).toContain(secret);
});

test('no text becomes a mention, a link, markup or a second line', () => {
	const parts = [
		'<!channel>',
		'@here',
		'@',
		'everyone',
		'[a](b)',
		']',
		'(',
		'https:',
		'//',
		'www.',
		'`',
		'\n',
		'\u2028',
		'\u202e',
		'\u200b',
		'&',
		'lt;',
		'<',
		' ',
	];
	fc.assert(
		fc.property(fc.array(fc.constantFrom(...parts)), (chosen) => {
			expect(chatSafe(chosen.join(''))).not.toMatch(
				/[<>`\n\u2028\u202e]|(^|\s)@\w|\]\(|:\/\/|\bwww\.|&lt;/,
			);
		}),
		{ seed: 7, numRuns: 500 },
	);
});
