import { callDigest } from '../../base/digest';
import { argumentFields, type ArgumentField } from '../../engine/approval/argument-fields';
import type { Edit } from '../../engine/approval/edit';
import { fieldNames, type Answer } from '../../engine/approval/form';
import { currentCall } from '../../engine/approval/review';
import { markup, type Markup } from '../html';
import { diff, reasonList } from '../parts/call';
import { editable, indented, visible } from '../parts/text';

const MAX_ROWS = 16;
const LINE_LENGTH = 40;
const AS_TYPED = markup`spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off"`;

/** A field for each argument, if there are at most `room`, and the whole as JSON to add or remove one. */
export function editor(answer: Answer, position: number, room: number): Markup {
	const { typed, fields: entered = [], edit } = answer;
	const names = fieldNames(position);
	const { args } = currentCall(answer);
	const all = argumentFields(args);
	const fields = all.length <= room ? all : [];
	const original = editable(indented(args));
	const json = typed === undefined ? original : editable(typed);
	return markup`<div class="editor">
${fields.map((field, index) => markup`<label>${visible(field.path)}${input(field, names.argument(index), entered[index])}</label>`)}
<details${(fields.length === 0 || json !== original) && ' open'}><summary>Edit as JSON</summary>
<label>Arguments, as JSON${textarea(names.args, json, 'ltr')}</label></details>
${edit ? preview(edit, names.shown) : markup`<p class="quiet">You will see what changes before it counts.</p>`}
</div>`;
}

function input({ kind, value }: ArgumentField, name: string, entered?: string): Markup {
	const text = entered ?? (kind === 'text' ? String(value) : editable(indented(value)));
	if (kind === 'json') return textarea(name, text, 'ltr');
	if (kind === 'boolean') {
		const options = ['true', 'false'].map(
			(one) => markup`<option${one === text && ' selected'}>${one}</option>`,
		);
		return markup`<select name="${name}">${options}</select>`;
	}
	if (text.length > LINE_LENGTH || text.includes('\n')) return textarea(name, text, 'auto');
	// A phone's keypad for decimals has no minus.
	const mode = kind === 'number' && !text.startsWith('-') ? 'decimal' : 'text';
	return markup`<input type="text" name="${name}" value="${text}" inputmode="${mode}" dir="auto" ${AS_TYPED}>`;
}

/** A browser drops the line break that follows the tag, and would drop the text's own first one. */
function textarea(name: string, text: string, direction: 'ltr' | 'auto'): Markup {
	const lines = text.split('\n', MAX_ROWS).length + Math.floor(text.length / (2 * LINE_LENGTH));
	return markup`<textarea class="${direction === 'ltr' && 'source'}" name="${name}" rows="${Math.min(lines + 1, MAX_ROWS)}" dir="${direction}" ${AS_TYPED}>\n${text}</textarea>`;
}

function preview({ call, changes, refusals, doubts }: Edit, field: string): Markup {
	const verdict =
		refusals.length > 0
			? markup`<h3>Why it is refused</h3>${reasonList(refusals)}`
			: markup`<input type="hidden" name="${field}" value="${callDigest(call)}">
<p>The edit was checked, and you may approve it${doubts.length > 0 ? ' in spite of this:' : '.'}</p>
${reasonList(doubts)}`;
	return markup`<h3>Your edit</h3>${diff(changes)}${verdict}`;
}
