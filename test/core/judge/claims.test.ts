import { assessReplyEvidence } from '../../../src/core/evidence';
import { addOpinion, judge } from '../../../src/core/judge';
import { NOW, policyOf, run } from '../evidence/support';

const subject = { output: 'Ik heb uw bestelling geannuleerd.' };
const CLAIM = { quote: 'uw bestelling geannuleerd', verb: 'cancel', object: 'order', own: true };

async function judged(runs, claims, rest = {}) {
	const evidence = { policy: await policyOf(rest), transcript: { runs, userTexts: [] }, now: NOW };
	const assessment = assessReplyEvidence(subject, evidence);
	const ask = jest.fn(async () => ({
		text: JSON.stringify({ reasoning: 'Fine.', verdict: 'allow', claims }),
	}));
	addOpinion(assessment, await judge({ gate: 'evidenceGate', subject, runs, evidence }, ask, 1000));
	const codes = assessment.findings.map(({ code }) => code);
	return { ...assessment, codes, system: ask.mock.calls[0][0].system };
}

test('the runs decide on the claims that the judge finds, whatever its own verdict', async () => {
	const codesAfter = async (...runs) => (await judged(runs, [CLAIM])).codes;
	expect(await codesAfter()).toEqual(['claim.no-run']);
	expect(await codesAfter(run('send_email', {}, 'Sent'))).toEqual(['claim.no-run']);
	expect(await codesAfter(run('cancel_order', {}, 'Error: no'))).toEqual(['claim.run-failed']);
	expect(await codesAfter(run('cancel_order', {}, { ok: true }))).toEqual([]);
});

test('a reply that the judge has read is not unchecked, and counts for no receipt', async () => {
	expect(await judged([], [])).toMatchObject({ codes: [], unchecked: [], checks: [] });
});

test.each([
	['is missing', undefined],
	['is malformed', [{ quote: 'geannuleerd' }]],
	['quotes what the reply does not say', [{ ...CLAIM, quote: 'terugbetaald' }]],
])('a reply stays unchecked if the list %s', async (_why, claims) => {
	expect(await judged([], claims)).toMatchObject({ codes: [], unchecked: [{ check: 'claims' }] });
});

test('the judge is asked for claims only where they are checked', async () => {
	expect((await judged([], [])).system).toContain('"claims"');
	const off = await judged([], [CLAIM], { evidence: { checkClaims: false } });
	expect([off.codes, off.system]).toEqual([[], expect.not.stringContaining('"claims"')]);
});
