import { quote } from '../../base/text';
import { readTime } from '../../core/trail/time';
import type { HistoryFilter } from '../../store/history';
import { markup, type Markup } from '../html';
import { VERDICTS } from '../parts/chart';
import { urlOf, type ConsoleVisit } from './site';
import { workflowsOf } from './workflows';

const KINDS = ['decision', 'approval', 'outcome', 'pause', 'resume'] as const;
const STOPS = VERDICTS.filter((verdict) => verdict !== 'allow');
const MAX_LENGTH = 200;

/** The filters that are folded away until one of them is used, by their name in the address. */
const FURTHER = {
	kind: 'Kind of record',
	wouldBe: 'In log-only mode, would be',
	tool: 'Tool',
	code: 'Reason code',
	rule: 'Rule',
	execution: 'Execution',
	call: 'Call ID',
	until: 'Until',
};

/** The search that an address asks for. With a problem, nothing is to be searched. */
export function filterIn({ query, now }: ConsoleVisit) {
	const problems: string[] = [];
	const text = (name: string) => query.get(name)?.trim().slice(0, MAX_LENGTH) || undefined;
	const read = <Value>(name: string, parse: (typed: string) => Value | undefined, fix: string) => {
		const typed = text(name);
		const value = typed === undefined ? undefined : parse(typed);
		if (typed && value === undefined)
			problems.push(`The filter ${name} is ${quote(typed)}. ${fix}`);
		return value;
	};
	const choice = <Choice extends string>(name: string, all: readonly Choice[]) =>
		read(
			name,
			(typed) => all.find((one) => one === typed.toLowerCase()),
			`Use one of ${all.join(', ')}.`,
		);
	const time = (name: 'since' | 'until') =>
		read(
			name,
			(typed) => readTime(typed, now, name),
			'Write an age such as 12h or 7d, or a time in UTC such as 2026-03-01T09:00.',
		);

	const filter: HistoryFilter = {
		text: text('q'),
		workflowId: text('workflow'),
		executionId: text('execution'),
		tool: text('tool'),
		code: text('code')?.toLowerCase(),
		rule: text('rule'),
		kind: choice('kind', KINDS),
		verdict: choice('verdict', VERDICTS),
		wouldBe: choice('wouldBe', STOPS),
		since: time('since'),
		until: time('until'),
	};
	const before = read(
		'before',
		(typed) => (/^\d{1,15}$/.test(typed) ? Number(typed) : undefined),
		"Give a record's number.",
	);
	return { filter, before, problems };
}

/** A form that only builds an address. */
export async function filterForm(visit: ConsoleVisit): Promise<Markup> {
	const valueOf = (name: string) => visit.query.get(name)?.trim() ?? '';
	const input = (name: string, label: string, placeholder = '') =>
		markup`<label>${label}<input type="text" name="${name}" value="${valueOf(name)}" placeholder="${placeholder}" autocapitalize="off"></label>`;
	const select = (name: string, label: string, known: Iterable<readonly [string, string]>) => {
		const chosen = valueOf(name);
		const options = new Map([['', 'Any'], ...known]);
		if (!options.has(chosen)) options.set(chosen, chosen);
		return markup`<label>${label}<select name="${name}">${[...options].map(([value, words]) => markup`<option value="${value}"${value === chosen && ' selected'}>${words}</option>`)}</select></label>`;
	};
	const plain = (all: readonly string[]) => all.map((one) => [one, one] as const);
	const further = Object.entries(FURTHER).map(([name, label]) => {
		const all = { kind: KINDS, wouldBe: STOPS }[name];
		return all ? select(name, label, plain(all)) : input(name, label);
	});
	return markup`<form class="card filters" role="search" action="${urlOf(visit, 'decisions')}">
<div class="line"><label class="wide">Words<input type="search" name="q" value="${valueOf('q')}" placeholder="An order, an address, a name"></label>
${select('verdict', 'Verdict', plain(VERDICTS))}${select('workflow', 'Workflow', await workflowsOf(visit))}${input('since', 'Since', '3d, or a date')}
<button>Search</button></div>
<details${Object.keys(FURTHER).some(valueOf) && ' open'}><summary>More filters</summary><div class="more">${further}</div></details>
</form>`;
}
