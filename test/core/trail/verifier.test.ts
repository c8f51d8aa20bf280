import { createHash, createPublicKey, verify } from 'node:crypto';
import fc from 'fast-check';
import { chain } from '../../../src/core/trail/entry';
import { emptyTrail, signHead } from '../../../src/core/trail/head';
import { generateKey } from '../../../src/core/trail/keys';
import { Verifier } from '../../../src/core/trail/verifier';
import { keyringOf } from '../../../src/store/keys';

const keyring = keyringOf({ privateKey: generateKey() });

function trailOf(contents, name = 'trail') {
	const records = contents.map((args, n) => ({ executionId: `${n >> 1}`, call: { args } }));
	const empty = emptyTrail(name);
	const batches = [...chain(records, name, empty.end, keyring)];
	const head = signHead({ ...empty, end: batches.at(-1).end }, keyring, 0);
	return { head, lines: batches.flatMap(({ text }) => text.split('\n')) };
}

function check(head, lines, savedHead?) {
	const verifier = new Verifier(head, { publicKeys: keyring.publicKeys, savedHead });
	for (const line of lines) verifier.push(line);
	return verifier.finish();
}

it('accepts a trail of any JSON', () => {
	const accepts = fc.property(
		fc.array(fc.jsonValue({ stringUnit: 'binary' }), { minLength: 1 }),
		(contents) => {
			const { head, lines } = trailOf(contents);
			expect(check(head, lines)).toMatchObject({ ok: true, records: contents.length });
		},
	);
	fc.assert(accepts, { seed: 1, numRuns: 100 });
});

it('notices a change to any one character, and trusts no record from there on', () => {
	const { head, lines } = trailOf(['a', 'b', 'c']);
	lines.forEach((line, index) => {
		for (let at = 0; at < line.length; at++) {
			const changed = line.slice(0, at) + (line[at] === '7' ? '8' : '7') + line.slice(at + 1);
			expect(check(head, lines.with(index, changed)).problem.seq).toBeLessThanOrEqual(index + 1);
		}
	});
});

it('names the first record that is out of place, in any other order', () => {
	const { head, lines } = trailOf([1, 2, 3, 4, 5, 6]);
	const names = fc.property(fc.shuffledSubarray(lines), (shuffled) => {
		const first = lines.findIndex((line, index) => line !== shuffled[index]);
		expect(check(head, shuffled).problem?.seq).toBe(first < 0 ? undefined : first + 1);
	});
	fc.assert(names, { seed: 1, numRuns: 200 });
});

it('refuses the records and the head of another trail under the same key', () => {
	const [ours, other] = [trailOf([1, 2]), trailOf([1, 2], 'other')];
	expect(check(ours.head, other.lines).problem).toMatchObject({ seq: 1 });
	expect(check(ours.head, ours.lines, other.head).problem).toMatchObject({ kind: 'replaced' });
});

it.each([{ time: 'later' }, { start: { seq: 1, hash: '' } }, { keys: ['x'] }, { note: 'x' }])(
	'refuses a head that was given %j',
	(change) => {
		const { head, lines } = trailOf([1, 2]);
		expect(check({ ...head, ...change }, lines).problem).toMatchObject({ kind: 'bad-head' });
	},
);

it('can be checked from the documented format alone', () => {
	const sha256 = (text) => createHash('sha256').update(text).digest('hex');
	const { lines } = trailOf(['ü']);
	const { hash, record, seal } = JSON.parse(lines[0]);
	expect(hash).toBe(sha256(sha256('trail') + JSON.stringify(record)));
	const key = createPublicKey({
		key: keyring.publicKeys[0],
		encoding: 'base64',
		format: 'der',
		type: 'spki',
	});
	const statement = Buffer.from(`agent-gates seal trail 1 ${hash}`);
	expect(verify(null, statement, key, Buffer.from(seal, 'base64'))).toBe(true);
});
