import { counted, grouped } from '../base/count';
import type { Entry } from '../core/trail/entry';
import { timeOf, type RecordFilter } from '../core/trail/filter';
import type { Head } from '../core/trail/head';
import { Tally, type Summary } from '../core/trail/tally';
import { markup, type Markup } from './html';
import { facts } from './parts/call';
import { Chart } from './parts/chart';
import { BRAND, documentHead } from './parts/frame';
import { Story } from './parts/story';
import { timeText } from './parts/time';
import { furtherTotals, table, verdictTiles } from './parts/totals';

export interface ReportOptions {
	head: Head | undefined;
	filter: RecordFilter;
	/** How many calls get a story. The counts and the chart cover all of them. */
	limit: number;
	/** How many calls of the whole store wait for a person. */
	pending: number;
}

const TOP_REASONS = 10;
const timeZone = 'UTC';

/** One page that needs no script and no other file. Give it the entries from the newest back. */
export async function* report(
	entries: AsyncIterable<Entry>,
	options: ReportOptions,
): AsyncGenerator<string> {
	const chart = new Chart(timeZone);
	const tally = new Tally();
	const stories = new Map<string, Story>();
	let isComplete = true;
	for await (const entry of entries) {
		const { record } = entry;
		tally.add(record);
		if (record.kind === 'decision' && record.verdict) chart.add(timeOf(record), record.verdict);
		const call = record.callId ?? record.id;
		if (!stories.has(call) && stories.size < options.limit)
			stories.set(call, new Story({ timeZone }));
		stories.get(call)?.add(entry);
		isComplete &&= stories.has(call);
	}

	yield opening(tally.summary(), chart, options).text;
	const calls = counted(stories.size, 'call');
	yield markup`<h2>Calls</h2>
<p class="quiet">${isComplete ? `${calls}, the newest first.` : `The newest ${calls}. Use --limit or a filter to see others.`}</p>
<div class="rows">`.text;
	for (const story of stories.values()) yield story.folded().text;
	yield closing(options.head).text;
}

function opening(summary: Summary, chart: Chart, { filter, pending }: ReportOptions): Markup {
	const filters = Object.entries(filter)
		.filter(([, value]) => value !== undefined)
		.map(
			([name, value]) => `${name} ${typeof value === 'number' ? timeText(value, timeZone) : value}`,
		);
	const scope =
		filters.length > 0
			? markup`with ${filters.join(', ')}`
			: markup`the whole trail, as <code>agent-gates status --all</code> counts it`;
	const totals = [...furtherTotals(summary), ['Pending approvals', grouped(pending)]];
	const reasons = summary.reasons.slice(0, TOP_REASONS).map(({ code, count }) => [code, count]);
	return markup`${documentHead('Agent Gates audit report', 'file')}
<body><main>${BRAND}
<h1>Audit report</h1>
<p class="quiet">${counted(summary.records, 'record')}, ${scope}</p>
<h2>Decisions</h2>
${verdictTiles(summary)}
<div class="card">${chart.render()}</div>
<div class="card">${facts(totals.map(([name, total]) => [name, markup`${total}`]))}</div>
${reasons.length > 0 && markup`<h2>Top reasons</h2>${table('Top reasons', ['Code', 'Records'], reasons)}`}
`;
}

function closing(head: Head | undefined): Markup {
	const source = head && `Made from trail ${head.trail}, up to record ${head.end.seq}. `;
	return markup`</div>
<p class="quiet">${source}This page is not signed. For proof, run <code>agent-gates verify</code> on the store or on a JSON Lines export.</p>
</main></body>
</html>
`;
}
