import type { Reason } from '../../base/finding';
import { GUARD_KINDS } from '../../core/guards/registry';
import type { EditorQuestion } from './questions';

/** Keys that advice names outside a guard's own fields. */
const LABELS: Record<string, string> = {
	acceptUserValues: 'Accept Values From the User',
	receiptMaxAgeSeconds: 'Max Receipt Age',
};

/** A key in quotes, in camel case, or where advice puts one. Elsewhere it is an ordinary word. */
const KEY = /"(\w+)"|\b([a-z]+[A-Z]\w*)|(?<=\b(?:it to|or|in|Check|above) )([a-z]+)(?=[.,]| or )/g;

/** A message whose advice names the editor's fields, for a guard of this kind, instead of JSON keys. */
export function withLabels(
	message: string,
	kind: string,
	answered: readonly EditorQuestion[],
): string {
	const labels = new Map(Object.entries(LABELS));
	const fields = GUARD_KINDS.find((guard) => guard.kind === kind)?.fields ?? {};
	for (const [key, { label }] of Object.entries(fields)) labels.set(key, label);
	const question = answered.find((one) => one.kind === kind);
	for (const key of question?.keys ?? []) labels.set(key, question?.label ?? key);

	// The advice is the last sentence. What an agent wrote is quoted before it.
	const start = message.lastIndexOf('. ') + 1;
	const advice = message
		.slice(start)
		.replace(KEY, (found, quoted, camel, plain) => labels.get(quoted ?? camel ?? plain) ?? found)
		.replace(/([A-Z][\w ]+) or \1\b/, '$1');
	// One question takes what JSON has two keys for.
	const isPointless = question && advice.includes(`goes in ${question.label}`);
	return message.slice(0, start) + (isPointless ? '' : advice);
}

export function reasonWithLabels(reason: Reason, answered: readonly EditorQuestion[]): Reason {
	return { ...reason, message: withLabels(reason.message, reason.code.split('.')[0], answered) };
}
