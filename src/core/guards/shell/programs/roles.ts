import { overlap, parseName } from '../../path/name';
import system from '../data/system.json';
import { CLIMBS, access } from '../facts/files';
import type { Access } from '../facts/types';
import {
	BELOW,
	GAP,
	UNKNOWN,
	alternatives,
	baseName,
	display,
	literal,
	oneOf,
	knownText,
	wordOf,
	type Word,
} from '../facts/value';
import { NAME, assignTo, assignWord, evaluated, readVariable } from '../facts/variables';
import { awkEffects } from './awk';
import { inspectCode } from './code';
import type { Effects } from './effects';
import type { Invocation } from './invocation';
import { joined, runShell } from './scripts';
import { sedEffects } from './sed';
import { TEMPORARY_FILE } from './output';

type Role = (word: Word, invocation: Invocation) => void;

const HARMLESS_SETTINGS = system.harmlessSettings.map(parseName);
const REMOTE = /^[\w.@-]+:/;

const file =
	(action: Access['action'], tree = false): Role =>
	(word, { context }) =>
		access(word, action, tree, context);
const [read, write] = [file('read'), file('write')];
const code: Role = (word, { context }) => inspectCode(word, context);

/** Applies a role to what follows the first match of a pattern. */
const after =
	(pattern: RegExp, role: Role): Role =>
	(word, invocation) => {
		const found = pattern.exec(word.value);
		if (found)
			role({ ...word, value: word.value.slice(found.index + found[0].length) }, invocation);
	};

const all =
	(...roles: Role[]): Role =>
	(word, invocation) =>
		roles.forEach((role) => role(word, invocation));

/** A copy into a folder makes a file there by the name of each source. */
const into =
	(tree: boolean): Role =>
	(word, invocation) => {
		write(word, invocation);
		for (const source of invocation.operands) {
			if (source === word) continue;
			const names = alternatives(source.value).map((one) =>
				one.endsWith(BELOW) ? '*' : baseName(one),
			);
			const value = `${word.value}/${oneOf(names.map((name) => name.split(GAP).join('*')))}`;
			file('write', tree)({ ...word, value }, invocation);
		}
	};

/** Follows a script in a small language that is read in full, such as that of sed. */
const language =
	(effectsOf: (script: string) => Effects | undefined): Role =>
	(word, invocation) => {
		const { context } = invocation;
		const script = knownText(word.value);
		const effects = script === undefined ? undefined : effectsOf(script);
		if (!effects || effects.opaque) inspectCode(word, context);
		for (const path of effects?.reads ?? []) read(wordOf(path), invocation);
		for (const path of effects?.writes ?? []) write(wordOf(path), invocation);
		for (const command of effects?.commands ?? []) runShell(wordOf(command), [], UNKNOWN, context);
	};

const ifLocal =
	(role: Role): Role =>
	(word, invocation) =>
		REMOTE.test(word.value)
			? invocation.context.unknown('write', word.text)
			: role(word, invocation);

/** A word that may name a file, alone or as in `key=@file` and `HEAD:file`. */
const maybe =
	(role: Role): Role =>
	(word, invocation) => {
		if (/^(?:file:|[a-z][\w+.-]*:\/\/)/i.test(word.value)) return readUrl(word, invocation);
		const isProse = /^\w[^/\s]*\s/.test(word.value) && !word.splits && !word.value.includes('/.');
		if (isProse) return;
		const pieces = word.value.split(/[=@:]/, 8).map((value) => ({ ...word, value }));
		for (const piece of pieces.length > 1 ? [word, ...pieces] : pieces) role(piece, invocation);
	};

function readUrl(word: Word, invocation: Invocation): void {
	const [, path] = /^file:(?:\/\/[^/]*)?(.*)/is.exec(word.value) ?? [];
	if (path === undefined) {
		const url = display(word.value).split('…', 1)[0];
		invocation.context.facts.urls.push(url.includes('://') ? url : `http://${url}`);
		// curl expands braces, in the scheme too.
		if (/^[a-z]*\\?[{[]/i.test(word.value)) invocation.context.unknown('read', word.text);
		return;
	}
	const decoded = path
		.replace(/\\?[?#].*/s, '')
		.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
			literal(String.fromCharCode(parseInt(hex, 16))),
		);
	read({ ...word, value: decoded.replace(/\\?[{[].*/s, UNKNOWN) }, invocation);
}

/** What a program does with one word. The data files give each option and operand a role. */
export const WORD_ROLES: Record<string, Role> = {
	text: () => {},
	name: file('name'),
	read,
	'read-tree': file('read', true),
	write,
	'write-tree': file('write', true),
	remove: file('remove'),
	'remove-tree': file('remove', true),
	/** A file that is written, unless it is `-`. */
	output: (word, invocation) => word.value !== '-' && write(word, invocation),
	into: into(false),
	'into-tree': into(true),
	/** A link's target: whatever is later done to the link is done to it. */
	link: (word, { context }) => {
		access(word, 'write', true, context);
		// A relative target starts from the link's folder, and not from the working folder.
		if (alternatives(word.value).some((one) => CLIMBS.test(one)))
			context.unknown('write', word.text);
		context.hasLinked = true;
	},
	'maybe-read': maybe(read),
	'maybe-read-tree': maybe(file('read', true)),
	/** A file that lists the files to read. */
	'read-list': all(read, ({ text }, { context }) => context.unknown('read', text)),
	/** A request's body, in which `@` or `<` names a file. */
	data: all(
		after(/^(?:[\w.-]*=?@|[\w.-]*=<)/, (word, invocation) =>
			read({ ...word, value: word.value.split(';', 1)[0].replaceAll('"', '') }, invocation),
		),
		({ text, value }, { context }) => GAP.test(value.charAt(0)) && context.unknown('read', text),
	),
	url: readUrl,
	/** A source or target of scp and rsync, which may be on another machine. */
	'read-remote': after(/^(?:[\w.@-]+:)?/, file('read', true)),
	'into-remote': ifLocal(into(true)),
	'write-remote': ifLocal(file('write', true)),
	'dd-operand': all(after(/^if=/, read), after(/^of=/, write), (word, { context }) => {
		if (!/^[a-z]+=/.test(word.value) || word.splits) context.unknown('write', word.text);
	}),
	/** The end of a backup's name, which a slash turns into another path. */
	suffix: ({ text, value }, { context }) =>
		(value.includes('/') || GAP.test(value)) && context.unknown('write', text),
	script: (word, { context }) => runShell(word, [], UNKNOWN, context),
	program: (word, { context }) => context.apart(() => context.run([word], UNKNOWN)),
	code,
	'code-file': all(read, ({ text }, { context }) => context.unknown('code', text)),
	/** A jq filter can show the environment and load files. */
	jq: (word, invocation) => {
		const filter = display(word.value);
		if (GAP.test(word.value) || /\$ENV|(?<![\w.$"])(?:env|import|include)\b(?!\s*:)/.test(filter))
			code(word, invocation);
	},
	sed: language(sedEffects),
	awk: language(awkEffects),
	/** A `key=value` setting. Many make a program run the value. */
	setting: (word, { context }) => {
		const [key] = display(word.value).toLowerCase().split(/[= ]/, 1);
		if (HARMLESS_SETTINGS.some((pattern) => overlap(key, pattern))) return;
		const value = word.value.slice(key.length + 1).replace(/^(?:exec=|!)/, '');
		if (key === 'core.pager') return void runShell({ ...word, value }, [], UNKNOWN, context);
		context.unknown('code', word.text);
		context.suspect(() => context.script({ ...word, value }, undefined));
	},
	/** The folder that a search takes when it has no input. */
	search: (word, { input, context }) => input === undefined && access(word, 'read', true, context),
	temporary: (word, invocation) => write({ ...word, value: TEMPORARY_FILE }, invocation),
	/** An operand of date, which sets the clock unless it is a format. */
	clock: ({ text, value }, { context }) => value[0] !== '+' && context.unknown('code', text),
	/** `+!command` makes less run it. */
	'pager-operand': all(read, after(/^\+(?![\dFG]*$)/, code)),
	'curl-format': all(after(/^@/, read), after(/%output/, code)),
	/** env splits it into arguments of its own. */
	'env-split': (word, invocation) => {
		const script = joined([wordOf('env'), word, ...invocation.operands]);
		runShell(script, [], invocation.input, invocation.context);
		if (/[\\$]/.test(word.value)) code(word, invocation);
	},
	/** A leading `+` forces the push. */
	refspec: ({ value }, { text, context }) =>
		value[0] === '+' && context.hazard('destructive', text),
	variable: (word, { context }) => assignTo(word, UNKNOWN, context),
	'variable-read': (word, { context }) =>
		NAME.test(word.value) ? readVariable(word.value, context) : evaluated(word, context),
	assignment: (word, { context }) => assignWord(word, context),
};
