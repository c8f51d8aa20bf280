import { MAX_DEPTH, type JsonProblem } from '../../base/json/parse';
import type { SnapshotProblem } from '../../base/json/snapshot';
import { reasons } from './reasons';
import type { Reading } from './types';

export function unreadable(code: keyof typeof reasons.specs, message: string): Reading {
	return { kind: 'unreadable', finding: reasons.finding(code, message) };
}

export function unknownForm(): Reading {
	return unreadable(
		'proposal.malformed',
		'The output holds a call that is cut off, or in a form that the gate does not read. Have the model give a tool name and JSON arguments, or name the field that holds them.',
	);
}

/** For JSON text that the strict parser refused. */
export function unparsed({ problem, detail }: JsonProblem): Reading {
	if (problem === 'too-deep') return tooDeep();
	const code = problem === 'duplicate-key' ? 'proposal.ambiguous' : 'proposal.malformed';
	return unreadable(code, `The proposal cannot be read as JSON: ${detail}.`);
}

/** For a value that could not be copied into a proposal. */
export function uncopied(problem: SnapshotProblem, maxBytes: number): Reading {
	if (problem === 'too-deep') return tooDeep();
	if (problem === 'not-json') {
		const message = 'The proposal holds a value that JSON cannot carry, such as NaN or a function.';
		return unreadable('proposal.malformed', message);
	}
	const limit = `${Number((maxBytes / 2 ** 20).toPrecision(3))} MB (${maxBytes} bytes)`;
	const message = `The proposal is over the limit of ${limit}. Raise Max Proposal Size if that is intended.`;
	return unreadable('proposal.too-large', message);
}

export function tooManyObjects(): Reading {
	const message =
		'The output holds too many JSON objects to look for calls in: over one for each 100 bytes of Max Proposal Size. Raise that if it is intended.';
	return unreadable('proposal.too-large', message);
}

function tooDeep(): Reading {
	return unreadable('proposal.too-deep', `The proposal is nested over ${MAX_DEPTH} levels deep.`);
}
