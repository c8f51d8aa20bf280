import type { Redirect, Redirection } from 'unbash';
import { Unparsed, type Context, type Result, type Stream } from '../facts/context';
import { access } from '../facts/files';
import { either } from '../facts/scope';
import {
	DOWNLOADED,
	NUMBER,
	UNKNOWN,
	alternatives,
	baseName,
	opaque,
	type Value,
} from '../facts/value';
import { assign } from '../facts/variables';
import { expandWhole, expandWord, outputOf } from './words';

/** Follows a command with its redirects, which may replace its input and divert its output. */
export function withRedirects(
	redirects: readonly Redirection[],
	piped: Stream,
	context: Context,
	follow: (input: Stream) => Result,
): Result {
	let input = piped;
	const written: Value[] = [];
	let isDiverted = false;
	for (const redirect of redirects) {
		const { descriptor } = redirect;
		if (descriptor?.type === 'FileDescriptorVariable') {
			assign(descriptor.name, { text: descriptor.name, value: NUMBER }, context);
		}
		const number = descriptorNumberOf(redirect);
		const content = contentOf(redirect, number, written, context);
		if (number === 0) input = content;
		else isDiverted ||= number !== 2 || redirect.operator !== '>';
	}
	const before = context.scope;
	const result = follow(input);
	// When a redirect fails, the command does not run.
	if (redirects.length > 0) context.scope = either(before, context.scope);
	if (result.output.includes(DOWNLOADED))
		written.forEach((file) => context.downloads.add(baseName(file)));
	return isDiverted ? { ...result, output: opaque([result.output]) } : result;
}

/** It is -1 for `{name}>file`, where the shell chooses the number. */
function descriptorNumberOf({ descriptor, operator }: Redirection): number {
	if (!descriptor) return operator[0] === '<' ? 0 : 1;
	return descriptor.type === 'FileDescriptor' ? descriptor.value : -1;
}

/** Records what a redirect opens, and gives what could be read from it. */
function contentOf(
	redirect: Redirection,
	number: number,
	written: Value[],
	context: Context,
): Value {
	if (redirect.type === 'HereDoc') {
		const { text, parts } = redirect.body;
		const isRaw = !parts && !redirect.delimiter?.quoted;
		const value = isRaw ? text.replace(/\\([\\$`])|\\\n/g, '$1') : text;
		return expandWhole({ text: '<<', value, parts }, context).value;
	}
	const { target } = redirect;
	if (!target) throw new Unparsed(`nothing follows ${redirect.operator}`);
	if (redirect.type === 'HereString') return expandWhole(target, context).value;
	const [part, ...others] = target.parts ?? [];
	if (part?.type === 'ProcessSubstitution' && others.length === 0) return outputOf(part, context);

	const words = expandWord(target, context);
	for (const word of words) {
		if (redirect.operator.endsWith('&') && /^(?:\d+-?|-)$/.test(word.value)) {
			// Writing to /dev/stdout opens anew whatever it is, so an input must not get there.
			if (/^0+-?$/.test(word.value)) context.unknown('write', redirect.operator + word.text);
		} else if (alternatives(word.value).some((path) => /^\/dev\/(?:tcp|udp)\//.test(path))) {
			context.hazard('network', word.text);
		} else if (writes(redirect, number)) {
			access(word, 'write', false, context);
			written.push(word.value);
		} else access(word, 'read', false, context);
	}
	return words.some(({ value }) => context.downloads.has(baseName(value))) ? DOWNLOADED : UNKNOWN;
}

function writes({ operator }: Redirect, number: number): boolean {
	return operator.includes('>') || number !== 0;
}
