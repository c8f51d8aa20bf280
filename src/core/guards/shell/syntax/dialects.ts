import type { Command, WordPart } from 'unbash';
import { quote } from '../../../../base/text';
import { Unparsed } from '../facts/context';

// The parser reads Bash, but n8n hands a command to /bin/sh, which is often dash or BusyBox.
// What they would split differently could hide a command from the guard, so it is refused.

function refuse(text: string, advice: string): never {
	throw new Unparsed(`shells differ on how to read ${quote(text)}; ${advice}`);
}

export function refuseAmbiguous(part: WordPart, next?: WordPart): void {
	const { type, text } = part;
	if (type === 'AnsiCQuoted' && text.slice(2, -1).includes("'")) {
		refuse(text, 'put the apostrophe in double quotes');
	}
	if (type === 'ArithmeticExpansion' && text.startsWith('$[')) refuse(text, 'write $((…))');
	if (type === 'ParameterExpansion' && text.includes("'") && /["}]/.test(text.slice(0, -1))) {
		refuse(text, 'use one kind of quote inside it');
	}
	// Inside "${…}", what $'…' holds may be expanded again.
	if (type === 'ParameterExpansion' && /\$'(?!(?:\\[nrt])*')/.test(text)) {
		refuse(text, "set a variable to the $'…' first");
	}
	// Bash expands braces first, so they can put a variable's name or a substitution together.
	const buildsSyntax =
		type === 'BraceExpansion'
			? /\$\w*[,}]|[A-Z]\.\.[a-z]\b|[a-z]\.\.[A-Z]\b/.test(text)
			: type === 'SimpleExpansion' && next?.type === 'BraceExpansion';
	if (buildsSyntax) refuse(text, 'write the words out');
}

/** To dash, `ls &>log rm x` is `ls &` and then `rm x`. */
export function refuseWordsAfterRedirect({ prefix, name, suffix }: Command): void {
	const nodes = [...prefix, ...(name ? [name] : []), ...suffix];
	const first = nodes.findIndex((node) => node.type === 'Redirect' && node.operator[0] === '&');
	const word = first < 0 ? undefined : nodes.slice(first).find((node) => 'text' in node);
	if (word) refuse(`&> … ${word.text}`, 'put the redirect last');
}
