import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import { own } from '../../base/json/value';
import { matchesName } from '../../base/name-pattern';
import { messageOf, quote } from '../../base/text';
import { takeSteps, chargeForValue } from './cost';
import { Unevaluable, type Facts } from './facts';
import { calculate, kindOf, OPERATORS, toNumber, toTime, type RuleOperation } from './operators';
import { durationOf } from './time';
import { composed, isRecord } from './values';

const MAX_PATTERN_LENGTH = 1000;
const STEPS = { perRun: 3, perAddressCharacter: 2 };

export const VARIABLES: Record<string, { type: string; read: RuleOperation }> = {
	tool: { type: 'string', read: ({ tool }) => tool },
	effect: { type: 'string', read: ({ effect }) => effect },
	args: { type: 'map<string, dyn>', read: ({ args }) => args },
	trusted: { type: 'map<string, dyn>', read: (facts) => facts.trusted() },
	now: { type: 'google.protobuf.Timestamp', read: ({ now }) => new Date(now) },
	runs: { type: 'list<Run>', read: (facts) => facts.runs() },
	recipients: { type: 'list<string>', read: (facts) => addresses(facts, facts.recipients()) },
};

/** Our own functions, and those of CEL that read more forms here or must run in linear time. */
export const FUNCTIONS: Record<string, { signatures: string[]; run: RuleOperation }> = {
	last: { signatures: ['(string): Run', '(string, map): Run'], run: last },
	sum: {
		signatures: ['(list): dyn'],
		run: (facts, list) =>
			rows(facts, list).reduce((total, next) => calculate(facts, 'plus', total, next), 0),
	},
	rows: { signatures: ['(dyn): list'], run: rows },
	addresses: { signatures: ['(dyn): list<string>'], run: addresses },
	matches: { signatures: ['(string, string): bool'], run: matches },
	timestamp: { signatures: [], run: (_facts, value) => toTime(value) },
	duration: { signatures: [], run: durationOf },
	double: { signatures: [], run: (_facts, value) => toNumber(value) },
	int: {
		signatures: [],
		run: (_facts, value) =>
			BigInt(Math.trunc(value instanceof Date ? value.getTime() / 1000 : toNumber(value))),
	},
};

/** The methods that most rules use. CEL's own take ten times as long to find their overload. */
export const TEXT_TESTS: Record<string, RuleOperation> = {
	startsWith: (facts, text, part) => toText(facts, text).startsWith(toText(facts, part)),
	endsWith: (facts, text, part) => toText(facts, text).endsWith(toText(facts, part)),
	contains: (facts, text, part) => toText(facts, text).includes(toText(facts, part)),
};

function toText(facts: Facts, value: unknown): string {
	if (typeof value === 'string') return composed(chargeForValue(facts, value));
	throw new Unevaluable(`it needs text, but gets ${kindOf(value)}`);
}

/** Null if there is none. */
function last(facts: Facts, tool: unknown, wanted: unknown = {}): unknown {
	if (typeof tool !== 'string' || !isRecord(wanted)) {
		throw new Unevaluable("it needs a tool's name, and an object of arguments");
	}
	const entries = Object.entries(wanted);
	const fits = facts.runs().findLast((run) => {
		takeSteps(facts, STEPS.perRun);
		return (
			matchesName(tool, run.tool) &&
			entries.every(([name, value]) => OPERATORS['=='](facts, own(run.args, name), value))
		);
	});
	return fits ?? null;
}

function rows(_facts: Facts, value: unknown): unknown[] {
	return Array.isArray(value) ? value : [value];
}

function addresses(facts: Facts, value: unknown): string[] {
	if (value === null) return [];
	if (Array.isArray(value))
		return chargeForValue(facts, value).flatMap((one) => addresses(facts, one));
	if (typeof value !== 'string') {
		throw new Unevaluable(`it needs addresses as text, but gets ${kindOf(value)}`);
	}
	takeSteps(facts, value.length * STEPS.perAddressCharacter);
	return facts.addressesIn(value);
}

const patterns = new LRUCache<string, RE2JS>({
	max: 256,
	memoMethod: (pattern) => RE2JS.compile(composed(pattern)),
});

export function patternOf(pattern: unknown): RE2JS {
	if (typeof pattern !== 'string' || pattern.length > MAX_PATTERN_LENGTH) {
		throw new Unevaluable(`a pattern must be text of at most ${MAX_PATTERN_LENGTH} characters`);
	}
	try {
		return patterns.memo(pattern);
	} catch (error) {
		const cause = messageOf(error).replace('error parsing regexp: ', '');
		throw new Unevaluable(
			`the pattern ${quote(pattern)} cannot be used: ${cause}. Write it in RE2 syntax, which has no lookaround or backreferences`,
		);
	}
}

function matches(facts: Facts, text: unknown, pattern: unknown): boolean {
	if (typeof text !== 'string') throw new Unevaluable(`it needs text, but gets ${kindOf(text)}`);
	const compiled = patternOf(pattern);
	// At worst, each character meets every step of the pattern.
	takeSteps(facts, (text.length * compiled.programSize()) / 4 + compiled.programSize());
	return compiled.test(composed(text));
}
