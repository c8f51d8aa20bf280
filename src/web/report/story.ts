import type { AuditRecord } from '../../core/record';
import { clip } from '../../base/text';
import type { Entry } from '../../core/trail/entry';
import { isObject } from '../../base/json/value';
import { approverOf, codesOf, fateOf, asText } from '../../core/trail/describe';
import { markup, type Markup } from '../html';

const MAX_TEXT = 4000;
const MAX_STEPS = 20;
const MAX_LISTED = 20;

/** What happened to one call. It is given its entries from the newest back. */
export class Story {
	private readonly heading: Markup;
	private readonly entries: Array<{ call?: Markup; step(call?: Markup): Markup }> = [];
	private skipped = 0;

	constructor({ record }: Entry) {
		const subject = record.call?.name ?? (record.reply === undefined ? 'No call' : 'A reply');
		this.heading = markup`${badge(record)} <b>${clip(subject, 80)}</b> <span class="codes">${clip(codesOf(record), 120)}</span> <time>${record.time}</time>`;
	}

	add(entry: Entry): void {
		if (this.entries.length === MAX_STEPS) {
			this.skipped++;
			return;
		}
		// Rendered at once, so that no whole record stays in memory.
		const { call } = entry.record;
		const [title, facts] = [titleOf(entry), factsOf(entry.record)];
		this.entries.unshift({
			call:
				call && fact('Call', markup`<pre>${shorten(`${call.name} ${asText(call.args, 2)}`)}</pre>`),
			step: (shown) => markup`<li>${title}<dl>${shown}${facts}</dl></li>`,
		});
	}

	render(): Markup {
		// A call is shown again only where it changed, as after a reviewer's edit.
		const steps = this.entries.map(({ call, step }, index) =>
			step(call?.text === this.entries[index - 1]?.call?.text ? undefined : call),
		);
		const note = this.skipped > 0 && markup`<p>${this.skipped} earlier records are left out.</p>`;
		return markup`<details><summary>${this.heading}</summary>${note}<ol>${steps}</ol></details>\n`;
	}
}

function badge(record: AuditRecord): Markup {
	const { outcome, wouldBe, verdict } = record;
	const tone = outcome
		? outcome.status === 'succeeded'
			? 'allow'
			: 'block'
		: (wouldBe ?? verdict);
	return markup`<span class="badge ${tone}">${fateOf(record)}</span>`;
}

function titleOf({ seq, record }: Entry): Markup {
	const { workflow, executionId, time } = record;
	const where = [`record ${seq}`, time, workflow?.name, executionId && `execution ${executionId}`];
	return markup`<h3>${badge(record)} ${shorten(record.node ?? record.gate ?? record.kind)}</h3><p class="where">${shorten(where.filter(Boolean).join(' · '))}</p>`;
}

function factsOf(record: AuditRecord): Markup {
	const { counterPosition, reasons = [], evidence = [], missing = [], judge, outcome } = record;
	const doubts = isObject(counterPosition)
		? list(
				Object.entries(counterPosition).map(
					([key, text]) => `${key.replaceAll('_', ' ')}: ${asText(text)}`,
				),
			)
		: asText(counterPosition);
	return markup`${[
		fact('Reply', record.reply),
		fact('Premise', record.premise),
		fact('Counter-position', doubts),
		fact(
			'Evidence',
			list(evidence.map((run) => `${run.tool} ${asText(run.args)} → ${run.excerpt}`)),
		),
		fact('Missing', list(missing.map(({ description }) => description))),
		fact('Not checked', list((record.unchecked ?? []).map(({ message }) => message))),
		fact('Judge', judge && `${judge.verdict}: ${judge.reasoning}`),
		fact('Reasons', list(reasons.map(({ code, message }) => `${code}: ${message}`))),
		fact('Approver', approverOf(record)),
		fact('Comment', record.comment),
		fact(
			'Result',
			outcome?.result === undefined ? '' : markup`<pre>${shorten(asText(outcome.result, 2))}</pre>`,
		),
	]}`;
}

function fact(name: string, value: string | Markup | undefined): Markup | undefined {
	if (!value) return undefined;
	return markup`<dt>${name}</dt><dd>${typeof value === 'string' ? shorten(value) : value}</dd>`;
}

function list(texts: string[]): Markup | undefined {
	if (texts.length === 0) return undefined;
	const more = texts.length > MAX_LISTED ? [`${texts.length - MAX_LISTED} more`] : [];
	return markup`<ul>${[...texts.slice(0, MAX_LISTED), ...more].map((text) => markup`<li>${shorten(text)}</li>`)}</ul>`;
}

function shorten(text: string): string {
	if (text.length <= MAX_TEXT) return text;
	return `${clip(text, MAX_TEXT)} (cut here: the record has ${text.length} characters)`;
}
