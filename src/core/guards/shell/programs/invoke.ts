import { memo } from '../../../../base/collections';
import type { Context, Result, Stream } from '../facts/context';
import { access, inFolder } from '../facts/files';
import { FOLDER, either, lookUp, withValue } from '../facts/scope';
import type { ShellCommand, Hazard } from '../facts/types';
import { display, exactly, type Word } from '../facts/value';
import { noteDoubts } from './doubts';
import { hasOption, type Invocation } from './invocation';
import { declaredIn, parseArguments, type Arguments } from './options';
import { printedBy } from './output';
import { WORD_ROLES } from './roles';
import { byName, type Form, type Spec } from './specs';
import { TAILS } from './tails';

const HERE: Word = { text: '.', value: '.' };
const NAMES_FILES = /^(?:name|read|maybe-read|write|remove)/;

const subcommandsOf = memo((spec: Spec) => byName(spec.subcommands ?? {}));

/** Follows a program by its description. */
export function invoke(
	spec: Spec,
	command: ShellCommand,
	args: Word[],
	input: Stream,
	context: Context,
): Result {
	const parsed = parseArguments(args, spec);
	const text = [command.program, ...command.words.slice(0, 8)].join(' ');
	const invocation: Invocation = { ...parsed, text, args, input, context, files: [] };
	const variants =
		spec.when?.filter(
			({ has = [], from = 0 }) =>
				parsed.operands.length >= from &&
				has.every((names) => hasOption(parsed, ...names.split(' '))),
		) ?? [];
	const form: Form = Object.assign({}, spec, ...variants);
	if (form.hazard) context.hazard(form.hazard as Hazard['kind'], text);
	if (form.opaque) context.unknown('code', text);
	noteDoubts(spec, form, invocation);

	const folder = lookUp(context.scope, FOLDER);
	const moves = applyOptions([spec, ...variants], invocation);
	const result =
		spec.subcommands && parsed.operands.length > 0
			? invokeSubcommand(spec, command, invocation)
			: applyOperands(form, invocation);
	if (moves) context.scope = withValue(context.scope, FOLDER, folder);
	return result;
}

function invokeSubcommand(
	spec: Spec,
	command: ShellCommand,
	{ operands, input, context }: Invocation,
): Result {
	const name = exactly(operands[0].value);
	if (name === undefined) context.unknown('option', operands[0].text);
	if (spec.style === 'subcommands') command.words = operands.map(({ value }) => display(value));
	const table = subcommandsOf(spec);
	return invoke(
		table.get(name ?? '*') ?? table.get('*') ?? {},
		command,
		operands.slice(1),
		input,
		context,
	);
}

/** Gives each option's value its role, and tells whether one changed the working folder. */
function applyOptions(forms: Form[], invocation: Invocation): boolean {
	const { context } = invocation;
	const moves: Arguments['options'] = [];
	for (const option of invocation.options) {
		if (!option.value) continue;
		const form = forms.findLast(
			(one) => (declaredIn(one).get(option.name)?.role ?? 'flag') !== 'flag',
		);
		const unlisted = forms[0].operands?.[0] === 'maybe-read...' ? 'maybe-read' : 'text';
		const role = form ? declaredIn(form).get(option.name)!.role : unlisted;
		if (role === 'folder') moves.push(option);
		else WORD_ROLES[role](option.value, invocation);
	}
	moves.forEach(({ value = HERE, afterOperand }, index) => {
		access(value, 'name', false, context);
		const moved = inFolder(value.value, context.scope);
		// tar takes each operand from the folder that was named last before it.
		context.scope = afterOperand || index > 0 ? either(context.scope, moved) : moved;
	});
	return moves.length > 0;
}

function applyOperands(form: Form, invocation: Invocation): Result {
	const { operands, files } = invocation;
	const roles = form.operands ?? ['text'];
	const tail = TAILS.get(roles[roles.length - 1]);
	const count = tail ? roles.length - 1 : operands.length;
	applyRoles(roles, operands.slice(0, count), invocation);
	// A glob or an unknown in a single place becomes several words, and the others move along.
	const repeated = roles.findIndex((role) => role.endsWith('...'));
	const leading = operands.slice(0, repeated < 0 ? roles.length - 1 : repeated);
	for (const word of [
		...invocation.spilled,
		...leading.filter(({ splits, globs }) => splits || globs),
	]) {
		if (tail) invocation.context.unknown('option', word.text);
		else WORD_ROLES[roles.at(repeated)!.replace('...', '')](word, invocation);
	}
	if (tail) return tail(operands.slice(count), invocation);
	const here = form.here ?? (files.length === 0 ? form.hereByDefault : undefined);
	if (here) WORD_ROLES[here](HERE, invocation);
	return { output: printedBy(form.prints, invocation) };
}

function applyRoles(roles: string[], operands: Word[], invocation: Invocation): void {
	const repeated = roles.findIndex((role) => role.endsWith('...'));
	operands.forEach((word, index) => {
		const fromEnd = roles.length - (operands.length - index);
		const position = repeated < 0 || index < repeated ? index : Math.max(repeated, fromEnd);
		const role = roles[Math.min(position, roles.length - 1)].replace('...', '');
		WORD_ROLES[role](word, invocation);
		if (NAMES_FILES.test(role)) invocation.files.push(word);
	});
}
