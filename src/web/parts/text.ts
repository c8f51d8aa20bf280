import { Markup, markup } from '../html';
import type { JsonValue } from '../../base/json/value';
import { splitAtUnseen } from '../../base/unseen';

/** Indentation multiplies the size of what is deeply nested. */
const MAX_INDENTED_LENGTH = 50_000;

/** Text from an agent or a tool, with each unseen character named, and kept apart from ours. */
export function visible(text: string): Markup {
	const parts = splitAtUnseen(text).map((part, index) => {
		if (index % 2 === 0) return breakable(part);
		const code = part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
		return markup`<mark>U+${code}</mark>`;
	});
	return markup`<bdi>${parts}</bdi>`;
}

/** Lets a line of JSON wrap between its fields, and not in the middle of a number. */
function breakable(text: string): Markup {
	return new Markup(markup`${text}`.text.replaceAll(',&quot;', ',<wbr>&quot;'));
}

/** The short parts of a line of class `notes`. One that has no value is left out. */
export function notes(parts: Array<Markup | string | false | undefined>): Markup {
	return markup`${parts.map((part) => part && markup`<span>${part}</span> `)}`;
}

/** Text is shown as it will read, in quotation marks, and anything else as JSON. */
export function valueOf(value: JsonValue): Markup {
	return typeof value === 'string'
		? markup`<code class="text">${visible(value)}</code>`
		: markup`<code class="json">${visible(indented(value))}</code>`;
}

/** JSON for a text field, which cannot hold a mark. The escapes read back as the same value. */
export function editable(json: string): string {
	const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
	return splitAtUnseen(json)
		.map((part, index) => (index % 2 === 0 ? part : part.replace(/[^]/g, escaped)))
		.join('');
}

export function indented(value: JsonValue): string {
	const compact = JSON.stringify(value);
	return compact.length > MAX_INDENTED_LENGTH ? compact : JSON.stringify(value, null, 2);
}
