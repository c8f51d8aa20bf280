import type { RunReference } from '../../core/run';
import type { Reason } from '../../base/finding';
import { markup, type Markup } from '../html';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import type { Offer } from '../../engine/approval/offer';
import { indented, valueOf, visible } from './text';

const LABELS = new Map([
	['why_wrong', 'Why it may be wrong'],
	['assumption', 'What it assumes'],
	['safer_alternative', 'A safer alternative'],
]);

const NONE_GIVEN = markup`<p class="quiet">None given.</p>`;

/** All that is known of a call. Nothing is shortened or folded away, so nothing can hide. */
export function story({ decision, premise, counterPosition }: Offer): Markup {
	const { call, reasons, evidence = [], missing = [], unchecked, judge } = decision;
	return markup`
<h3>Arguments</h3>${argumentList(call.args)}
<h3>Why it needs review</h3>${reasonList(reasons)}
<h3>The agent's reason</h3>${premise ? quoted(premise) : NONE_GIVEN}
<h3>The agent's counter-position</h3>${counterPosition ? objection(counterPosition) : NONE_GIVEN}
<h3>Evidence</h3>${evidenceList(evidence)}
${missing.length > 0 && markup`<h3>Missing evidence</h3>${list(missing.map(({ description }) => visible(description)))}`}
${unchecked && markup`<h3>Not checked</h3>${list(unchecked.map(({ message }) => visible(message)))}`}
${judge && markup`<h3>The judge's opinion: ${judge.verdict}</h3>${quoted(judge.reasoning)}`}`;
}

function argumentList(args: JsonObject): Markup {
	const rows = Object.entries(args).map(
		([key, value]) => markup`<dt>${visible(key)}</dt><dd>${valueOf(value)}</dd>`,
	);
	return rows.length > 0
		? markup`<dl class="args">${rows}</dl>`
		: markup`<p class="quiet">None.</p>`;
}

export function reasonList(reasons: Reason[]): Markup {
	return list(
		reasons.map(
			({ code, path, message, passage }) =>
				markup`${path && markup`<code>${visible(path)}</code>: `}${visible(message)} <span class="quiet">(${code})</span>${passage && markup`<p class="quiet">It stands in this text from <code>${visible(passage.source)}</code>:</p>${quoted(passage.text)}`}`,
		),
	);
}

function objection(counterPosition: JsonValue): Markup {
	if (!isObject(counterPosition)) return quoted(counterPosition);
	const parts = Object.entries(counterPosition).map(
		([key, part]) => markup`<dt>${LABELS.get(key) ?? visible(key)}</dt><dd>${quoted(part)}</dd>`,
	);
	return markup`<dl>${parts}</dl>`;
}

function evidenceList(evidence: RunReference[]): Markup {
	if (evidence.length === 0) return markup`<p class="quiet">No tool run was checked for it.</p>`;
	const runs = evidence.map(
		({ tool, args, excerpt }) =>
			markup`<dt><code>${visible(`${tool} ${JSON.stringify(args)}`)}</code> returned</dt><dd>${quoted(excerpt)}</dd>`,
	);
	return markup`<dl>${runs}</dl>`;
}

function quoted(said: JsonValue): Markup {
	return markup`<blockquote>${visible(typeof said === 'string' ? said : indented(said))}</blockquote>`;
}

function list(entries: Markup[]): Markup {
	return markup`<ul>${entries.map((entry) => markup`<li>${entry}</li>`)}</ul>`;
}
