import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { callDigest } from '../../../src/base/digest';
import { isSignedChain, signReceipt } from '../../../src/core/receipt/receipt';

const [key, otherKey] = [Buffer.alloc(32, 1), Buffer.alloc(32, 2)];

function chain() {
	const receipts = [];
	for (const node of ['First', 'Second']) {
		const receipt = {
			version: 1,
			gate: 'evidenceGate',
			node,
			verdict: 'abstain',
			enforced: true,
			checks: ['grounded'],
			callId: 'id',
			callDigest: 'call',
			proposedDigest: 'proposed',
			contextDigest: 'context',
			reasons: [{ code: 'a', message: 'b' }],
			executionId: '1',
			time: '2030-01-01T00:00:00.000Z',
			signature: '',
		};
		receipts.push(signReceipt(receipt, receipts.at(-1), key));
	}
	return receipts;
}

test("a call's digest is SHA-256 over its canonical JSON, without the model's id", () => {
	const canonical = '{"args":{"10":1e+21,"9":"€\\n","a":[0.5,null]},"name":"x"}';
	const args = { a: [0.5, null], 9: '€\n', 10: 1e21 };

	expect(callDigest({ name: 'x', id: 'c1', args })).toBe(
		createHash('sha256').update(canonical).digest('hex'),
	);
});

test('a chain verifies after a trip through JSON, with the current or a retired key', () => {
	const stored = JSON.parse(JSON.stringify(chain()));

	expect(isSignedChain(stored, [otherKey, key])).toBe(true);
	expect(isSignedChain(stored, [otherKey])).toBe(false);
});

test('a chain with a receipt dropped from its start, or in another order, does not verify', () => {
	expect(isSignedChain(chain().slice(1), [key])).toBe(false);
	expect(isSignedChain(chain().reverse(), [key])).toBe(false);
});

test('changing any field of any receipt voids the chain', () => {
	const field = fc.constantFrom(...Object.keys(chain()[0]));
	fc.assert(
		fc.property(fc.nat(1), field, fc.jsonValue({ maxDepth: 2 }), (index, name, value) => {
			const receipts = chain();
			fc.pre(JSON.stringify(receipts[index][name]) !== JSON.stringify(value));
			receipts[index][name] = value;

			expect(isSignedChain(receipts, [key])).toBe(false);
		}),
		{ seed: 7, numRuns: 300 },
	);
});
