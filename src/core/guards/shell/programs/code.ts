import type { Context } from '../facts/context';
import { access } from '../facts/files';
import { DOWNLOADED, display, literal, type Word } from '../facts/value';
import { noteMentions } from '../facts/variables';

const STRING = /(['"`])([^'"`\n]{1,512})\1/g;
const DELETES_TREE = /\b(?:rmtree|remove_tree|rm_rf)\s*[("']/;
const RUNS_NEXT_STRING = /(?:system|exec|execSync|popen|run|call|check_output)\s*\(?\s*$/;

/**
 * Code in another language is not parsed, so what it does is unknown. Its strings are still
 * worth a look: they show the plain cases, such as `open('.env')`.
 */
export function inspectCode({ text, value }: Word, context: Context): void {
	if (value === DOWNLOADED) return context.hazard('download-run', text);
	context.unknown('code', text);
	const code = display(value);
	noteMentions(code, context);
	if (DELETES_TREE.test(code)) context.hazard('forced-delete', text);
	for (const { 2: content, index } of code.matchAll(STRING)) {
		const word = { text: content, value: literal(content).replace(/^\\~/, '~') };
		if (RUNS_NEXT_STRING.test(code.slice(Math.max(0, index - 16), index))) {
			context.suspect(() => context.script(word, undefined));
			for (const piece of word.value.split(' '))
				access({ ...word, value: piece }, 'read', false, context);
		} else if (/[./]/.test(content)) access(word, 'read', false, context);
	}
}
