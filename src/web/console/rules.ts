import { grouped } from '../../base/count';
import type { RuleCount } from '../../store/history';
import { markup } from '../html';
import { notes, visible } from '../parts/text';
import { table } from '../parts/totals';
import { periodOf } from './period';
import type { ConsolePage } from './shell';
import { urlOf, type ConsoleVisit } from './site';

const MAX_ROWS = 200;
const HEADINGS = ['Rule or guard', 'Stopped', 'Approved anyway', 'Would have stopped'];
/** So many approvals, if they are most of what a rule stopped, say that it is too strict. */
const TELLING_APPROVALS = 5;

export async function rulesPage(visit: ConsoleVisit): Promise<ConsolePage> {
	const period = periodOf(visit, 'rules', '7d');
	const rules = await visit.store.history.rules(period.since);
	const rows = rules.slice(0, MAX_ROWS).map((one) => {
		const { workflow, tool, code, rule } = one;
		const url = urlOf(visit, 'decisions', {
			workflow: workflow?.id,
			tool,
			code,
			rule,
			since: period.sinceText,
		});
		const where = [rule && code, tool, workflow?.name].map((part) => part && visible(part));
		const name = markup`<a href="${url}">${visible(rule ?? code)}</a> ${mostlyApprovedBadge(one)}<span class="notes">${notes(where)}</span>`;
		return [name, one.stopped, one.approved, one.wouldStop];
	});
	const content = markup`<p class="quiet">What each rule and guard did to each tool's calls. “Would have stopped” counts log-only mode.</p>
${rows.length > 0 ? table('Rules and guards', HEADINGS, rows) : markup`<p class="card empty">No rule or guard has stopped a call in this period.</p>`}
${rules.length > MAX_ROWS && markup`<p class="quiet">The busiest ${MAX_ROWS} of ${grouped(rules.length)}.</p>`}`;
	return { route: 'rules', title: 'Rules', aside: period.picker, content };
}

function mostlyApprovedBadge({ stopped, approved }: RuleCount) {
	const isTelling = approved >= TELLING_APPROVALS && approved > stopped / 2;
	return isTelling && markup`<span class="badge review">mostly approved</span>`;
}
