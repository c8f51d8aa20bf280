import { memo } from '../../base/collections';
import { joinPath, type Selected } from '../../base/json/path';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { withoutPause } from '../../base/steps';
import { isIdentifierArgument } from './identifiers';
import { show, type Inquiry } from './inquiry';
import type { Grounded } from '../policy/evidence';
import { reasons } from './reasons';
import { isEcho } from './result/echo';
import { argumentIndex, resultIndex } from './result/leaves';
import type { Run, Transcript } from '../run';
import { runsThatMayHold } from './run-finder';
import { TextIndex } from './text-index';
import { numberOf, select, withSeparators } from './values';

type Scalar = string | number | boolean;

interface Wanted {
	path: string;
	value: Scalar;
}

/** Letter case means nothing in an email address or a UUID. */
const CASELESS = /^[^@\s]+@[^@\s]+$|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The verbs of writes that make a record out of what they are given. */
const CREATING = new Set(['append', 'insert', 'upsert', 'log', 'save']);

/** Checks that the values of some arguments stand in earlier successful results. */
export function checkGrounded(inquiry: Inquiry, args: JsonObject, rule: Grounded): void {
	for (const entry of [rule].flat()) {
		const { argument, optional, ...options } =
			typeof entry === 'string' ? { argument: entry } : entry;
		if (argument.toLowerCase() === 'auto') {
			const identifiers = scalarsIn(args, '').filter(({ path, value }) =>
				isIdentifierArgument(path, value),
			);
			ground(inquiry, identifiers, options);
			continue;
		}
		const selected = select(argument, args);
		const absent = selected.find((one) => isAbsent(one) && (!optional || one.mismatch));
		if (absent) reportAbsent(inquiry, absent.path);
		const present = selected.filter((one) => !isAbsent(one));
		const wanted = present.flatMap(({ path, value }) => scalarsIn(value, path));
		ground(inquiry, wanted, options);
	}
}

export function isAbsent({ value }: Selected): boolean {
	return value === undefined || value === null || value === '';
}

export function reportAbsent(inquiry: Inquiry, path: string): void {
	const message = `The call has no ${path}, which an evidence rule is about. Check the argument's name in the policy.`;
	const feedback = `The argument ${path} is missing.`;
	inquiry.report(reasons.finding('evidence.argument-missing', message, { path, feedback }), {
		description: `A value for the argument ${path}`,
	});
}

function scalarsIn(value: JsonValue | undefined, path: string, found: Wanted[] = []): Wanted[] {
	if (Array.isArray(value)) value.forEach((part, at) => scalarsIn(part, joinPath(path, at), found));
	else if (isObject(value)) {
		for (const [key, part] of Object.entries(value)) scalarsIn(part, joinPath(path, key), found);
	} else if (value !== undefined && value !== null) found.push({ path, value });
	return found;
}

function ground(
	inquiry: Inquiry,
	wanted: Wanted[],
	{ from, acceptUserValues }: { from?: string[]; acceptUserValues?: boolean },
): void {
	if (wanted.length === 0) return;
	inquiry.made('grounded');
	const trustsUser =
		acceptUserValues ?? (!from && inquiry.policy.document.evidence.acceptUserValues);
	const seen = new Set<Scalar>();
	for (const { path, value } of wanted) {
		if (inquiry.isSettled) return;
		if (seen.has(value)) continue;
		seen.add(value);
		const run = runsThatMayHold(inquiry.transcript.runs, value).findLast(
			(candidate) => inquiry.isSuccess(candidate, from) && returned(candidate, value),
		);
		if (run) inquiry.relyOn(run);
		else if (!trustsUser || !userTyped(inquiry.transcript, value)) {
			reportUngrounded(inquiry, { path, value }, from);
		}
	}
}

function reportUngrounded(inquiry: Inquiry, { path, value }: Wanted, from?: string[]): void {
	const shown = show(value);
	const result = from ? `successful result of ${from.join(' or ')}` : 'successful tool result';
	const hint = userTyped(inquiry.transcript, value)
		? 'The user typed it, which counts only with acceptUserValues.'
		: 'The agent has to look it up first.';
	const message = `${path} is ${shown}, which stands in no ${result}. ${hint}`;
	const feedback = `No lookup returned ${shown} (${path}). Look it up, and use the value exactly as the tool returns it.`;
	inquiry.report(reasons.finding('evidence.ungrounded', message, { path, feedback }), {
		description: `A ${result} that contains ${shown}`,
		...(from && { tool: from[0] }),
	});
}

/** Whether a run's result holds the value, other than as an echo of what the agent sent. */
export function returned(run: Run, value: Scalar): boolean {
	const index = resultIndex(run);
	// A write that makes a record keeps whatever it is given.
	const isInvented = (text: string) =>
		CREATING.has(run.action?.verb ?? '') &&
		argumentIndex(run).find(text, { anyCase: true }) !== undefined;
	const stands = (text: string, asNumber = false) =>
		index.find(text, {
			anyCase: CASELESS.test(text),
			accept: ({ entry }) =>
				(typeof entry.value === 'number' ? entry.text === text : !asNumber) &&
				!isEcho(run, entry, text) &&
				!isInvented(text),
		}) !== undefined;
	if (spellings(value).some((text) => stands(text))) return true;
	// "49.90" is the number 49.9, but not the text "49.9": versions are written like that.
	const number = typeof value === 'string' ? numberOf(value) : undefined;
	return number !== undefined && stands(String(number), true);
}

function spellings(value: Scalar): string[] {
	if (typeof value !== 'number') return [String(value)];
	const withCents = value.toFixed(2);
	const plain = Number(withCents) === value ? [String(value), withCents] : [String(value)];
	if (Math.abs(value) < 1000) return plain;
	return [...plain, ...plain.map(withSeparators)];
}

const userIndex = memo((texts: string[]) =>
	withoutPause(TextIndex.of(texts.map((text) => ({ text })))),
);

export function userTyped({ userTexts }: Transcript, value: Scalar): boolean {
	return spellings(value).some((text) => userIndex(userTexts).find(text, { anyCase: true }));
}
