import type { Verdict } from '../../base/finding';
import type { Count } from '../../store/history';
import { markup, type Markup } from '../html';
import { Chart, VERDICTS } from '../parts/chart';
import { notes, visible } from '../parts/text';
import { furtherTotals, table, verdictTiles } from '../parts/totals';
import { periodOf } from './period';
import type { ConsolePage } from './shell';
import { urlOf, type ConsoleVisit, type UrlQuery } from './site';
import { healthCard, waitingCard } from './state-cards';

const TOP_ROWS = 10;

export async function overviewPage(visit: ConsoleVisit): Promise<ConsolePage> {
	const { store, timeZone } = visit;
	const period = periodOf(visit, '', '24h');
	const summary = await store.trail.summary(period.since);
	const counts = await store.history.counts(period.since, period.grain);
	const decisions = counts.filter(({ kind }) => kind === 'decision');
	const chart = new Chart(timeZone, period);
	for (const { start, verdict, count } of decisions) if (verdict) chart.add(start, verdict, count);
	const search = (query: UrlQuery) =>
		urlOf(visit, 'decisions', { ...query, kind: 'decision', since: period.sinceText });

	const byWorkflow = breakdown(
		'Workflow',
		decisions,
		({ workflow }) => [workflow?.id, workflow?.name || workflow?.id || 'No workflow'],
		(workflow) => search({ workflow }),
	);
	const byTool = breakdown(
		'Tool',
		decisions,
		({ tool }) => [tool, tool ?? 'No call'],
		(tool) => search({ tool }),
	);
	const totals = furtherTotals(summary).map(([name, total]) => `${name}: ${total}`);
	const content = markup`${verdictTiles(summary, (verdict) => search({ verdict }))}
<div class="card">${chart.render()}${totals.length > 0 && markup`<p class="notes">${notes(totals)}</p>`}</div>
<div class="halves">${await waitingCard(visit)}${await healthCard(visit)}${byWorkflow}${byTool}</div>`;
	return { route: '', title: 'Overview', aside: period.picker, content };
}

/** The decisions of the busiest workflows or tools. */
function breakdown(
	heading: string,
	decisions: Count[],
	groupOf: (count: Count) => [id: string | undefined, name: string],
	urlFor: (id: string) => string,
): Markup | false {
	const groups = new Map<
		string,
		{ name: string; counts: Map<Verdict | undefined, number>; all: number }
	>();
	for (const one of decisions) {
		const [id = '', name] = groupOf(one);
		const { counts, all } = groups.get(id) ?? { counts: new Map(), all: 0 };
		counts.set(one.verdict, (counts.get(one.verdict) ?? 0) + one.count);
		groups.set(id, { name, counts, all: all + one.count });
	}
	const rows = [...groups]
		.sort(([, a], [, b]) => b.all - a.all)
		.slice(0, TOP_ROWS)
		.map(([id, { name, counts }]) => [
			id ? markup`<a href="${urlFor(id)}">${visible(name)}</a>` : visible(name),
			...VERDICTS.map((verdict) => counts.get(verdict) ?? 0),
		]);
	const title = `By ${heading.toLowerCase()}`;
	const rest = groups.size > TOP_ROWS && `The busiest ${TOP_ROWS} of ${groups.size}.`;
	return (
		rows.length > 0 &&
		markup`<div><h2>${title}</h2>${table(title, [heading, 'Allow', 'Review', 'Abstain', 'Block'], rows)}${rest && markup`<p class="notes">${rest}</p>`}</div>`
	);
}
