import type { Run } from '../../../run';
import { argumentLeaves, resultLeaves } from '../../result/leaves';
import type { Claim } from '../claim';
import type { Backing } from './backing';
import type { Scene } from './scene';
import { workOf } from './work';

const TEST_COMMAND = /\b(?:tests?|pytest|jest|vitest|mocha|rspec|phpunit)\b/;
const FAILURES =
	/\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b|\b(?:failed|failures)[:=] ?[1-9]/i;

/** What the latest run of tests says about "the tests pass". Undefined if the claim is of no tests. */
export function backingOfPass(claim: Claim, runs: Run[], scene: Scene): Backing | undefined {
	if (!claim.things.includes('test') && !/\d+ (?:of|\/) ?\d+/.test(claim.sentence))
		return undefined;
	if (scene.admitsFailure) return undefined;
	const run = runs.findLast(ranTests);
	// A lookup may have told, and a "blood test" passes without any run.
	if (!run) return runs.length === 0 && claim.isTotal ? { state: 'none' } : undefined;
	const hasFailures = resultLeaves(run).some(({ key, text }) => FAILURES.test(`${key}: ${text}`));
	return scene.succeeded(run) && !hasFailures
		? { state: 'backed', runs: [run] }
		: { state: 'failed', run };
}

function ranTests(run: Run): boolean {
	return (
		workOf(run).things.includes('test') ||
		argumentLeaves(run).some(
			({ key, text }) => /^(?:command|cmd)$/i.test(key) && TEST_COMMAND.test(text),
		)
	);
}
