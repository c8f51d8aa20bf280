import type { Entry } from '../../core/trail/entry';
import { markup, type Markup } from '../html';
import { glanceAt, row } from '../parts/record';
import { filterForm, filterIn } from './filters';
import type { ConsolePage } from './shell';
import { urlOf, type ConsoleVisit } from './site';

const PAGE_SIZE = 50;

/** The records that the address asks for, newest first. */
export async function decisionsPage(visit: ConsoleVisit): Promise<ConsolePage> {
	const { filter, before, problems } = filterIn(visit);
	const page = { route: 'decisions', title: 'Decisions' } as const;
	const form = await filterForm(visit);
	if (problems.length > 0) {
		const notes = problems.map((text) => markup`<p class="problem" role="alert">${text}</p>`);
		return { ...page, status: 400, content: markup`${form}${notes}` };
	}

	const found = await visit.store.history.search(filter, { before, limit: PAGE_SIZE + 1 });
	const entries = found.slice(0, PAGE_SIZE);
	const from = (seq: number | undefined) =>
		urlOf(visit, 'decisions', { ...Object.fromEntries(visit.query), before: seq });
	const isFiltered = Object.values(filter).some((value) => value !== undefined);
	const content = markup`${form}
${entries.length > 0 ? recordRows(visit, entries) : markup`<p class="card empty">${isFiltered ? 'No record matches. Words match whole, in any letter case.' : 'There are no records yet.'}</p>`}
<p class="actions">${found.length > PAGE_SIZE && markup`<a href="${from(entries.at(-1)?.seq)}">Older records</a>`}
${before !== undefined && markup`<a href="${from(undefined)}">Back to the newest</a>`}</p>`;
	const aside = markup`${isFiltered && markup`<a href="${urlOf(visit, 'decisions')}">Clear the filters</a>`}`;
	return { ...page, aside, content };
}

/** Each row of a call leads to its story. */
export function recordRows(visit: ConsoleVisit, entries: Entry[]): Markup {
	const rows = entries.map(({ record }) => {
		const line = row(glanceAt(record), visit.timeZone);
		return record.callId
			? markup`<li><a class="row" href="${urlOf(visit, 'decisions', { call: record.callId })}">${line}</a></li>`
			: markup`<li class="row">${line}</li>`;
	});
	return markup`<ul class="rows">${rows}</ul>`;
}
