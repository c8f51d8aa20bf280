import { grouped } from '../../base/count';
import type { Verdict } from '../../base/finding';
import type { Counts, Summary } from '../../core/trail/tally';
import { markup, type Markup } from '../html';
import { VERDICTS } from './chart';

/** A tile for each verdict, which is a link where there is somewhere to go. */
export function verdictTiles(summary: Summary, linkTo?: (verdict: Verdict) => string): Markup {
	const tiles = VERDICTS.map((verdict) => {
		const logged = verdict === 'allow' ? 0 : summary.wouldBe[verdict];
		const note = logged > 0 && markup`<small>and ${grouped(logged)} in log-only mode</small>`;
		const tile = markup`<span class="label">${verdict}</span> <b>${grouped(summary.decisions[verdict])}</b> ${note}`;
		return markup`<li class="${verdict}">${linkTo ? markup`<a href="${linkTo(verdict)}">${tile}</a>` : markup`<div>${tile}</div>`}</li>`;
	});
	return markup`<ul class="tiles">${tiles}</ul>`;
}

/** The totals beside the verdicts, in the words that both `status` and the pages use. */
export function furtherTotals(summary: Summary): Array<[name: string, total: string]> {
	const { allow: approved = 0, ...others } = summary.approvals;
	const notApproved = Object.values(others).reduce((sum, count) => sum + count, 0);
	const approvals: Counts =
		approved + notApproved > 0 ? { approved, 'not approved': notApproved } : {};
	const totals = {
		'Log-only, would be': summary.wouldBe,
		Approvals: approvals,
		Outcomes: summary.outcomes,
	};
	return Object.entries(totals).flatMap(
		([name, counts]): Array<[string, string]> =>
			Object.keys(counts).length > 0 ? [[name, countsText(counts)]] : [],
	);
}

export function countsText(counts: Counts): string {
	return Object.entries(counts)
		.map(([name, count]) => `${grouped(count)} ${name}`)
		.join(', ');
}

type Cell = Markup | string | number;

/** Numbers are set to the right. A wide table scrolls by itself, also by keyboard. */
export function table(name: string, headings: string[], rows: Cell[][]): Markup {
	const kindOf = (cell: Cell | undefined) =>
		typeof cell === 'number' ? (cell === 0 ? 'number quiet' : 'number') : 'words';
	const cells = (one: Cell[]) =>
		one.map(
			(cell) =>
				markup`<td class="${kindOf(cell)}">${typeof cell === 'number' ? grouped(cell) : cell}</td>`,
		);
	return markup`<div class="scroll" role="group" aria-label="${name}" tabindex="0"><table>
<thead><tr>${headings.map((heading, at) => markup`<th scope="col" class="${kindOf(rows[0]?.[at])}">${heading}</th>`)}</tr></thead>
<tbody>${rows.map((one) => markup`<tr>${cells(one)}</tr>`)}</tbody></table></div>`;
}
