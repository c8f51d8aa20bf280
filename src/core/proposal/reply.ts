import { parseJson } from '../../base/json/parse';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { isFinalAnswer } from './shapes';
import { scanText } from './text/scan';
import { speechIn } from './vendors/speech';

const NOT_THE_REPLY = ['gate', 'intermediateSteps', 'messages'];

/** The part of an item that the model gave. */
export function outputIn(item: JsonObject): JsonValue {
	// A chain with an output parser puts the model's keys at the top of the item.
	const rest = Object.entries(item).filter(([key]) => !NOT_THE_REPLY.includes(key));
	return item.output ?? item.text ?? (rest.length > 0 ? Object.fromEntries(rest) : null);
}

/** What the model said, in output that proposes no call. Null if it said nothing. */
export function replyIn(output: JsonValue): JsonValue {
	const pieces = speechIn(output) ?? [output];
	if (pieces.length === 0) return null;
	if (pieces.every((piece) => typeof piece === 'string')) return spokenText(joined(pieces));
	const said = pieces.length === 1 ? pieces[0] : pieces;
	return finalAnswerIn(said) ?? said;
}

/** Puts each block on a line, except where two meet at a space: there a citation has cut a sentence. */
function joined(texts: string[]): string {
	const meetsAtSpace = (index: number) =>
		/\s/.test(texts[index - 1].slice(-1) + texts[index].charAt(0));
	return texts
		.map((text, index) => (index === 0 || meetsAtSpace(index) ? text : `\n${text}`))
		.join('');
}

function spokenText(text: string): JsonValue {
	const { visible, candidates } = scanText(text);
	// A final answer is taken out of its JSON, since nothing in a code fence counts as a claim.
	const answers = candidates.flatMap(({ json }) => {
		const parsed = json.includes('action_input') ? parseJson(json) : undefined;
		return parsed && 'value' in parsed ? (finalAnswerIn(parsed.value) ?? []) : [];
	});
	return answers.length > 0 ? [visible, ...answers] : visible;
}

function finalAnswerIn(value: JsonValue): JsonValue | undefined {
	return isObject(value) && isFinalAnswer(value) ? value.action_input : undefined;
}
