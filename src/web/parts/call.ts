import type { Reason } from '../../base/finding';
import type { Change } from '../../base/json/changes';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import type { AuditRecord } from '../../core/record';
import type { RunReference } from '../../core/run';
import { markup, type Markup } from '../html';
import { indented, valueOf, visible } from './text';

const LABELS = new Map([
	['why_wrong', 'Why it may be wrong'],
	['assumption', 'What it assumes'],
	['safer_alternative', 'A safer alternative'],
]);

/** What was said for and against a call. */
export type Grounds = Pick<
	AuditRecord,
	'premise' | 'counterPosition' | 'evidence' | 'missing' | 'unchecked' | 'judge'
>;

export type Fact = [name: string, value: Markup | false | undefined | ''];

/** Named parts, without those that have no value. */
export function facts(all: Fact[]): Markup {
	const rows = all.map(([name, value]) => !!value && markup`<dt>${name}</dt><dd>${value}</dd>`);
	return markup`${rows.some(Boolean) && markup`<dl class="facts">${rows}</dl>`}`;
}

/** `none` stands in for a premise, a counter-position or evidence that was not given. */
export function groundsOf(grounds: Grounds, none?: Markup): Fact[] {
	const { premise, counterPosition, evidence, missing, unchecked, judge } = grounds;
	return [
		["The agent's reason", premise ? quoted(premise) : none],
		['Its counter-position', counterPosition ? counterPositionOf(counterPosition) : none],
		['Evidence', evidence?.length ? evidenceList(evidence) : none],
		['Missing evidence', list(missing?.map(({ description }) => visible(description)))],
		['Not checked', list(unchecked?.map(({ message }) => visible(message)))],
		["The judge's opinion", judge && markup`${judge.verdict}${quoted(judge.reasoning)}`],
	];
}

export function argumentList(args: JsonObject): Markup {
	const rows = Object.entries(args).map(
		([key, value]) => markup`<div><dt>${visible(key)}</dt><dd>${valueOf(value)}</dd></div>`,
	);
	return rows.length > 0
		? markup`<dl class="args">${rows}</dl>`
		: markup`<p class="quiet">No arguments.</p>`;
}

export function reasonList(reasons: Reason[] = []): Markup | false {
	return list(
		reasons.map(({ code, path, message, passage, shared, logOnly }) => {
			const notes = [code, shared && 'shared policy', logOnly && 'log-only'].filter(Boolean);
			const source =
				passage &&
				markup`<p class="quiet">It stands in this text from <code>${visible(passage.source)}</code>:</p>${quoted(passage.text)}`;
			return markup`${path && markup`<code>${visible(path)}</code>: `}${visible(message)} <span class="quiet">(${notes.join(', ')})</span>${source}`;
		}),
	);
}

export function diff(changes: Change[]): Markup {
	const rows = changes.map(
		({ path, from, to }) => markup`<dt>${visible(path)}</dt><dd>
${from !== undefined && markup`<del>${to === undefined ? 'Removed' : 'Was'}: ${valueOf(from)}</del>`}
${to !== undefined && markup`<ins>${from === undefined ? 'Added' : 'Now'}: ${valueOf(to)}</ins>`}</dd>`,
	);
	return markup`<dl class="diff">${rows}</dl>`;
}

export function quoted(said: JsonValue): Markup {
	return markup`<blockquote>${visible(typeof said === 'string' ? said : indented(said))}</blockquote>`;
}

function counterPositionOf(counterPosition: JsonValue): Markup {
	if (!isObject(counterPosition)) return quoted(counterPosition);
	const parts = Object.entries(counterPosition).map(
		([key, part]) => markup`<dt>${LABELS.get(key) ?? visible(key)}</dt><dd>${quoted(part)}</dd>`,
	);
	return markup`<dl>${parts}</dl>`;
}

function evidenceList(evidence: RunReference[]): Markup {
	const runs = evidence.map(
		({ tool, args, excerpt }) =>
			markup`<dt><code>${visible(`${tool} ${JSON.stringify(args)}`)}</code> returned</dt><dd>${quoted(excerpt)}</dd>`,
	);
	return markup`<dl>${runs}</dl>`;
}

function list(entries: Markup[] = []): Markup | false {
	return (
		entries.length > 0 &&
		markup`<ul class="plain">${entries.map((entry) => markup`<li>${entry}</li>`)}</ul>`
	);
}
