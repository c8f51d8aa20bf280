import type { Decision } from './decision';
import type { Verdict } from '../base/finding';
import { redactText } from '../base/secrets/redact';
import { clip } from '../base/text';

const MAX_LENGTH = 400;
const WORDS: Record<Verdict, string> = {
	allow: 'Allowed',
	review: 'Needs review',
	abstain: 'Abstained',
	block: 'Blocked',
};

/** One line about a decision, safe to post to chat or to put in an email's subject. */
export function summarize(
	{ verdict, wouldBe, reasons, call, unchecked }: Decision,
	word = WORDS[verdict],
): string {
	const head = `${word}: ${call ? safeName(call.name) : 'an answer with no call'}`;
	if (reasons.length === 0) return unchecked ? `${head}. ${unchecked[0].message}` : head;
	const [{ path, message }] = reasons;
	const watching = wouldBe ? ` (log-only, would be ${wouldBe})` : '';
	const more = reasons.length > 1 ? ` (+${reasons.length - 1} more)` : '';
	return `${head}${watching}. ${chatSafe(path ? `${path}: ${message}` : message, 280)}${more}`;
}

let lastName = { name: '', safe: '' };

/** The calls of a batch mostly share their tool. */
function safeName(name: string): string {
	if (name !== lastName.name) lastName = { name, safe: chatSafe(name, 80) };
	return lastName.safe;
}

const LOOK_ALIKES: Record<string, string> = {
	'<=': '≤',
	'>=': '≥',
	'<': '‹',
	'>': '›',
	'`': 'ʼ',
	'*': '∗',
	'~': '∼',
	'](': '] (',
	'{{': '{ {',
};
const MARKUP = /[<>]=?|[`*~]|\]\(|\{\{/g;
// Mentions, entities, and what a chat or a mail client would turn into a link.
const ACTIVE = /(?<!\w)@(?=\w)|&(?=#?\w{1,30};)|:(?=\/\/)|(?<=\bwww)\.|\.(?=[a-z]{2,24}\/)/gi;

/**
 * Makes any text inert in Slack, Markdown and HTML at once. Each of them escapes differently,
 * so the characters that they act on are replaced or bracketed instead.
 */
export function chatSafe(text: string, length = MAX_LENGTH): string {
	const line = redactText(text).replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ');
	return clip(line.trim(), length)
		.replace(ACTIVE, '[$&]')
		.replace(MARKUP, (markup) => LOOK_ALIKES[markup]);
}
