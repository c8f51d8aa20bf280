import type { ReviewDecision } from '../../core/policy/schema';
import { callDigest } from '../../base/digest';
import type { JsonObject } from '../../base/json/value';
import type { Call } from '../../core/proposal/types';
import { argumentFields, withFields } from './argument-fields';
import { checkEdit, readArguments, type Edit, type EditContext } from './edit';
import { whyTooFew } from './deciders';
import { currentCall, type Review } from './review';

export const MAX_NAME_LENGTH = 200;
export const MAX_COMMENT_LENGTH = 2000;
/** The value of a decision field that decides nothing. */
export const LATER = 'later';
/** The field whose decision holds for each call that has none of its own. */
export const REST = 'rest';

/** What a reviewer entered for one call, and what still stands in its way. */
export interface Answer extends Review {
	choice?: ReviewDecision;
	comment?: string;
	/** The arguments as they were typed, as JSON and field by field. */
	typed?: string;
	fields?: Array<string | undefined>;
	edit?: Edit;
	problem?: string;
	/** The edit is sound, but the reviewer has not yet seen what it changes. */
	unconfirmed?: boolean;
	/** The reviewer leaves the call for another time. */
	postponed?: boolean;
	/** Its decision is the one for all calls without their own. */
	followsRest?: boolean;
}

/** The fields of the call at a position on the page. */
export function fieldNames(position: number) {
	return {
		decision: `decision.${position}`,
		comment: `comment.${position}`,
		args: `args.${position}`,
		shown: `shown.${position}`,
		argument: (index: number) => `arg.${position}.${index}`,
	};
}

/** A field of a posted form. One that is repeated, or is not text, counts as left out. */
export function fieldOf(form: unknown, name: string): string | undefined {
	return textOf(form, name)?.replaceAll('\r\n', '\n').trim() || undefined;
}

function textOf(form: unknown, name: string): string | undefined {
	const value: unknown = Object(form)[name];
	return typeof value === 'string' ? value : undefined;
}

/** The call's own decision, or else the one for all the rest. */
export function decisionAt(form: unknown, position: number): string | undefined {
	return fieldOf(form, fieldNames(position).decision) ?? fieldOf(form, REST);
}

export function isFinal({ problem, unconfirmed }: Answer): boolean {
	return !problem && !unconfirmed;
}

/** The answers to record. None, if the form must first come back to the reviewer. */
export function answersToRecord(answers: readonly Answer[]): Answer[] {
	return answers.every(isFinal) ? answers.filter(({ postponed }) => !postponed) : [];
}

/** Reads what a posted form says about the call at a position. Nothing is approved by default. */
export async function readAnswer(
	form: unknown,
	position: number,
	pending: Review,
	context: EditContext,
): Promise<Answer> {
	const { offer } = pending;
	const names = fieldNames(position);
	const [comment, typed] = [fieldOf(form, names.comment), fieldOf(form, names.args)];
	const call = currentCall(pending);
	const fields = argumentFields(call.args).map((_, index) => textOf(form, names.argument(index)));
	const followsRest = fieldOf(form, names.decision) === undefined;
	const decision = decisionAt(form, position);
	const choice = offer.allowedDecisions.find((one) => one === decision);
	const answer: Answer = { ...pending, choice, comment, typed, fields, followsRest };
	const refused = (problem: string) => ({ ...answer, problem });

	if (decision === LATER) return { ...answer, postponed: true };
	if (!choice) return refused('Choose one of the decisions offered.');
	if (comment && comment.length > MAX_COMMENT_LENGTH) {
		return refused(`Shorten the comment to ${MAX_COMMENT_LENGTH} characters.`);
	}
	if (choice === 'reject') return answer;

	const args = typedArguments(call, answer);
	if (choice === 'approve') {
		if (args === call.args) return answer;
		// The page comes back with the agent's own arguments, so approving again means those.
		const problem =
			"You changed the arguments, but Approve would run the agent's. Your change was undone: choose again.";
		return { ...refused(problem), choice: undefined, typed: undefined, fields: undefined };
	}
	if (typeof args === 'string') return refused(args);

	const edit = await checkEdit(pending, args, context);
	if (callDigest(edit.call) === callDigest(call))
		return refused('The arguments are unchanged, so there is no edit.');
	if (edit.refusals.length > 0) return { ...refused('The policy refuses this edit.'), edit };
	const { terms } = pending.progress;
	const tooFew = terms && whyTooFew(terms.deciders, edit.approvers ?? 1);
	if (tooFew) return refused(tooFew);
	return { ...answer, edit, unconfirmed: fieldOf(form, names.shown) !== callDigest(edit.call) };
}

/** The arguments that the reviewer typed, or what is wrong with them. The call's own, if unchanged. */
function typedArguments(call: Call, { typed, fields = [] }: Answer): JsonObject | string {
	const versions = [withFields(call.args, fields), typed ? readArguments(typed) : call.args];
	const changed = versions.filter(
		(args) => typeof args === 'string' || callDigest({ ...call, args }) !== callDigest(call),
	);
	if (changed.length > 1) return 'You changed both the fields and the JSON. Undo one of the two.';
	return changed[0] ?? call.args;
}
