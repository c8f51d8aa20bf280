import type { JsonValue } from '../../../base/json/value';
import { show, type Inquiry } from '../inquiry';
import { MAX_PROSE_LENGTH, proseOf, unwrapOutput } from '../prose';
import { reasons } from '../reasons';
import { leavesOf } from '../result/leaves';
import { runsThatMayHold } from '../run-finder';
import { indexWords } from '../text-index';
import { unexplained } from './arithmetic';
import { codesIn } from './codes';
import { givenAround, givenInPassing, type Given } from './given';
import { amountsIn, type Amount } from './numbers';
import { operandsOf } from './operands';
import { sourceIndexOf } from './sources';

const MAX_VALUES = 500;
const MAX_RUNS = 4;
const MAX_FIELDS = 8;
const MONEY_KEY = /(?:amount|price|cost|fee|balance)$/i;

/** Checks that the identifiers and amounts in a text come from what the agent was given. */
export function checkValues(inquiry: Inquiry, output: JsonValue, path?: string): void {
	const whole = proseOf(output).join('\n');
	const text = whole.slice(0, MAX_PROSE_LENGTH).replace(/[*`]/g, '');
	const { amounts: inProse, rest } = amountsIn(text);
	const amounts = [
		...new Map([...inProse, ...amountFieldsOf(output)].map((one) => [one.text, one])).values(),
	];
	const codes = [...new Set(codesIn(rest))];
	if (whole.length > MAX_PROSE_LENGTH || Math.max(amounts.length, codes.length) > MAX_VALUES) {
		const message = `Values were checked only up to the first ${MAX_PROSE_LENGTH.toLocaleString('en')} characters, ${MAX_VALUES} amounts and ${MAX_VALUES} identifiers.`;
		inquiry.couldNot({ check: 'values', ...(path && { path }), message });
	} else inquiry.made('values');

	const missingFrom = (given: Given[]) => {
		const { unknown, named } = lookUpCodes(inquiry, codes.slice(0, MAX_VALUES), given);
		const operands = () => operandsOf(inquiry.recorded.runs, given, named, text);
		return {
			unknown,
			open: amounts.length > 0 ? unexplained(amounts.slice(0, MAX_VALUES), operands()) : [],
		};
	};
	const { trusted = {}, surroundings } = inquiry.context;
	const given = givenInPassing([trusted, inquiry.recorded.userTexts]);
	let { unknown, open } = missingFrom([given]);
	// The agent's prompt may hold a price list, and its input an invoice. Reading those takes time.
	const around = unknown.length + open.length > 0 ? surroundings?.() : undefined;
	if (around) ({ unknown, open } = missingFrom([given, ...givenAround(around)]));
	for (const code of unknown) report(inquiry, 'value.unknown-identifier', code, path);
	for (const amount of open) report(inquiry, 'value.unknown-amount', amount.text, path);
}

function amountFieldsOf(output: JsonValue): Amount[] {
	return leavesOf(unwrapOutput(output)).flatMap(({ key, value, text }) => {
		const step = Number.isInteger(value) ? 1 : 0.01;
		return typeof value === 'number' && MONEY_KEY.test(key)
			? { text, readings: [Math.abs(value)], step }
			: [];
	});
}

/** The identifiers that stand nowhere, and the numbers in the records that the others name. */
function lookUpCodes(inquiry: Inquiry, codes: string[], given: Given[]) {
	const unknown: string[] = [];
	const named: number[] = [];
	// The prompt may give an identifier's prefix, and the user its number.
	const isGiven = (word: string) => given.some(({ index }) => index().hasWord(word));
	for (const code of codes) {
		const bare = code.replace(/^#/, '');
		const runs = runsThatMayHold(inquiry.recorded.runs, bare).filter((one) =>
			sourceIndexOf(one).hasWords(bare),
		);
		if (runs.length > 0) inquiry.relyOn(runs[runs.length - 1]);
		else if (!indexWords(bare).every(isGiven)) unknown.push(code);
		for (const run of runs.slice(-MAX_RUNS)) {
			const record = sourceIndexOf(run).find(bare, {})?.entry.holder?.object ?? {};
			named.push(
				...Object.values(record)
					.filter((value) => typeof value === 'number')
					.slice(0, MAX_FIELDS),
			);
		}
	}
	return { unknown, named };
}

function report(
	inquiry: Inquiry,
	code: 'value.unknown-amount' | 'value.unknown-identifier',
	value: string,
	path?: string,
): void {
	if (inquiry.isSettled) return;
	inquiry.needEvidence();
	const shown = show(value);
	const more = code === 'value.unknown-amount' ? ', and does not follow from them' : '';
	const message = `The agent states ${shown}, which is not in the runs, the user's messages or the trusted values${more}. If it is a fixed value, add it to the trusted values.`;
	const feedback = `No tool returned ${shown}. ${reasons.specs[code].feedback}`;
	inquiry.report(reasons.finding(code, message, { path, feedback }), {
		description: `A run that contains ${shown}`,
	});
}
