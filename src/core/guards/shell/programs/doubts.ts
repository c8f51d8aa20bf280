import { memo } from '../../../../base/collections';
import { INHERITED } from '../facts/value';
import type { Invocation } from './invocation';
import { type Form, type Spec } from './specs';

/** The roles that change a file or run something. */
const ACTS = /^(?:write|output|remove|into|link|script|program|code|sed|awk|setting|variable)/;

const hasRiskyOptions = memo(({ options = {}, when = [] }: Spec) => {
	const roles = when.flatMap(({ here = '', operands = [], options: more = {} }) => [
		here,
		...operands,
		...Object.keys(more),
	]);
	return (
		[...Object.keys(options), ...roles].some((role) => ACTS.test(role)) ||
		when.some(({ opaque, hazard }) => opaque || hazard)
	);
});

/** Records the words that may turn out to be options, where an option could do harm. */
export function noteDoubts(spec: Spec, form: Form, invocation: Invocation): void {
	const { doubtful, operands, context } = invocation;
	if (doubtful.length === 0) return;
	const deletes = !form.hazard && spec.when?.some(({ hazard }) => hazard === 'forced-delete');
	const reads = form.operands?.some((role) => /^(?:read|maybe-read)/.test(role));
	for (const word of doubtful) {
		const { text, value, splits } = word;
		// To do harm, a word that became `-rf` needs another that names a folder.
		const hasTarget =
			operands.length > 1 ||
			(operands.length === 1 && operands[0] !== word) ||
			(splits && value !== INHERITED);
		if (deletes && hasTarget) context.unknown('deletion', text);
		else if (hasRiskyOptions(spec) || (splits && spec.style === 'wrapper'))
			context.unknown('option', text);
		else if (splits && reads) context.unknown('read', text);
	}
}
