import { clip } from '../../base/text';
import type { AuditRecord } from '../../core/record';
import { approverOf } from '../../core/trail/describe';
import type { Entry } from '../../core/trail/entry';
import { timeOf } from '../../core/trail/filter';
import { markup, type Markup } from '../html';
import { abridgedRecord } from './abridge';
import { argumentList, diff, facts, groundsOf, quoted, reasonList, type Fact } from './call';
import { badge, glanceAt, row, type Glance } from './record';
import { notes, valueOf, visible } from './text';
import { moment } from './time';

export const MAX_STORY_STEPS = 20;

export interface StorySettings {
	timeZone: string;
	/** The address of a record's execution in n8n's editor. */
	executionUrl?(record: AuditRecord): string | undefined;
}

/** What happened to one call. It is given its entries from the newest back. */
export class Story {
	private glance?: Glance;
	private readonly steps: Array<{ title: Markup; facts: Fact[] }> = [];
	private isCut = false;

	constructor(private readonly settings: StorySettings) {}

	add(entry: Entry): void {
		const earlier = glanceAt(entry.record);
		// The newest record tells the fate. Who decided, and why they were asked, may stand in another.
		const glance = (this.glance ??= earlier);
		for (const key of ['detail', 'causes', 'by', 'changes'] as const) glance[key] ||= earlier[key];
		if (this.steps.length === MAX_STORY_STEPS) this.isCut = true;
		// Rendered at once, so that no whole record stays in memory.
		else this.steps.unshift({ title: this.titleOf(entry), facts: factsOf(entry.record) });
	}

	/** One line, which opens to the steps. */
	folded(): Markup {
		const line = this.glance && row(this.glance, this.settings.timeZone);
		return markup`<details><summary class="row">${line}</summary>${this.told()}</details>\n`;
	}

	told(): Markup {
		// A fact is shown again only where it changed, as a call does after a reviewer's edit.
		const shown = new Map<string, string>();
		const steps = this.steps.map(({ title, facts: all }) => {
			const news = all.filter(([name, value]) => value && shown.get(name) !== value.text);
			for (const [name, value] of news) if (value) shown.set(name, value.text);
			return markup`<li>${title}${facts(news)}</li>`;
		});
		const note = this.isCut && markup`<p class="quiet">Earlier records are left out.</p>`;
		return markup`${note}<ol class="steps">${steps}</ol>`;
	}

	private titleOf({ seq, record }: Entry): Markup {
		const { workflow, executionId, node, gate, kind } = record;
		const url = this.settings.executionUrl?.(record);
		const execution = markup`execution ${visible(clip(executionId ?? '', 80))}`;
		const where = [
			moment(timeOf(record), this.settings.timeZone),
			workflow?.name && visible(clip(workflow.name, 200)),
			executionId && (url ? markup`<a href="${url}">${execution}</a>` : execution),
			`record ${seq}`,
		];
		return markup`<h3>${badge(record)} ${visible(clip(node ?? gate ?? kind, 200))}</h3>
<p class="notes">${notes(where)}</p>`;
	}
}

function factsOf(whole: AuditRecord): Fact[] {
	const { record, isCut } = abridgedRecord(whole);
	const { call, reply, changes, comment, outcome, approvedBy } = record;
	const people = (approvedBy ?? [record.approver]).map((approver) =>
		approverOf({ ...record, approver }),
	);
	return [
		['Call', call && markup`<b>${visible(call.name)}</b>${argumentList(call.args)}`],
		['Reply', reply && quoted(reply)],
		...groundsOf(record),
		['Reasons', reasonList(record.reasons)],
		['Decided by', people[0] && visible(people.join(', '))],
		['Edit', changes && diff(changes)],
		['Comment', comment && quoted(comment)],
		['Result', outcome?.result !== undefined && valueOf(outcome.result)],
		['Left out', isCut && markup`The ends of long lists. The record has them.`],
	];
}
