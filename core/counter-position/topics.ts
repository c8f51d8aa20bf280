import topics from './data/topics.json';
import { listed } from './language';
import { stemOf } from './words';

let topicStems: Array<Set<string>> | undefined;

/**
 * Compares two English texts by field, since "chargeback" belongs with "refund".
 * `other` takes two words from a field that the subject does not touch, and none from one it does.
 */
export function compareTopics(
	text: ReadonlySet<string>,
	subject: ReadonlySet<string>,
): 'same' | 'other' | 'unknown' {
	topicStems ??= Object.values(topics).map((lines) => new Set(listed(lines).map(stemOf)));
	const count = (stems: ReadonlySet<string>, topic: Set<string>) =>
		[...stems].filter((stem) => topic.has(stem)).length;
	const touched = topicStems.filter((topic) => count(text, topic) > 0);
	if (touched.some((topic) => count(subject, topic) > 0)) return 'same';
	return touched.some((topic) => count(text, topic) > 1) ? 'other' : 'unknown';
}
