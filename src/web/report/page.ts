import { hash } from 'node:crypto';
import { counted, grouped } from '../../base/count';
import type { Entry } from '../../core/trail/entry';
import { timeOf, type RecordFilter } from '../../core/trail/filter';
import type { Head } from '../../core/trail/head';
import { Tally, type Summary } from '../../core/trail/tally';
import { Chart, minuteOf, VERDICTS } from './chart';
import { Markup, markup } from '../html';
import { Story } from './story';
import { STYLE } from './style';

export interface ReportOptions {
	head: Head | undefined;
	filter: RecordFilter;
	/** How many calls get a story. The counts and the chart cover all of them. */
	limit: number;
}

const TOP_REASONS = 10;
const CONTENT_POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`;

/** One page that needs no script and no other file. Give it the entries from the newest back. */
export async function* report(
	entries: AsyncIterable<Entry>,
	options: ReportOptions,
): AsyncGenerator<string> {
	const chart = new Chart();
	const tally = new Tally();
	const stories = new Map<string, Story>();
	let isComplete = true;
	for await (const entry of entries) {
		const { record } = entry;
		tally.add(record);
		if (record.kind === 'decision' && record.verdict) chart.add(timeOf(record), record.verdict);
		const call = record.callId ?? record.id;
		if (!stories.has(call) && stories.size < options.limit) stories.set(call, new Story(entry));
		stories.get(call)?.add(entry);
		isComplete &&= stories.has(call);
	}

	yield opening(tally.summary(), chart, options.filter).text;
	const calls = counted(stories.size, 'call');
	yield markup`<h2>Calls</h2>
<p>${isComplete ? `${calls}, the newest first.` : `The newest ${calls}. Use --limit or a filter to see others.`}</p>\n`
		.text;
	for (const story of stories.values()) yield story.render().text;
	yield closing(options.head).text;
}

function opening(summary: Summary, chart: Chart, filter: RecordFilter): Markup {
	const filters = Object.entries(filter)
		.filter(([, value]) => value !== undefined)
		.map(([name, value]) => `${name} ${typeof value === 'number' ? minuteOf(value) : value}`);
	const totals = VERDICTS.map((verdict) => {
		const logged = verdict === 'allow' ? 0 : summary.wouldBe[verdict];
		const note =
			logged > 0 && markup`<div class="where">and ${grouped(logged)} in log-only mode</div>`;
		return markup`<li class="${verdict}"><b>${grouped(summary.decisions[verdict])}</b>${verdict}${note}</li>`;
	});
	const reasons = summary.reasons
		.slice(0, TOP_REASONS)
		.map(({ code, count }) => markup`<tr><td>${code}</td><td>${grouped(count)}</td></tr>`);
	return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Agent Gates audit report</title>
<style>${new Markup(STYLE)}</style>
<main>
<h1>Audit report</h1>
<p class="where">${counted(summary.records, 'record')}${filters.length > 0 && `, with ${filters.join(', ')}`}</p>
<h2>Decisions</h2>
<ul class="totals">${totals}</ul>
${chart.render()}
${reasons.length > 0 && markup`<h2>Top reasons</h2><table><tr><th>Code</th><th>Records</th></tr>${reasons}</table>`}
`;
}

function closing(head: Head | undefined): Markup {
	const source = head && `Made from trail ${head.trail}, up to record ${head.end.seq}. `;
	return markup`</main>
<footer>${source}This page is not signed. For proof, run <code>agent-gates verify</code> on the store or on a JSON Lines export.</footer>
</html>
`;
}
