import { DAY } from '../../base/duration';
import type { ConsoleVisit } from './site';

const RECENT = 30 * DAY;

/** The latest name of each workflow that has made a record lately, by its id, in the order of names. */
export async function workflowsOf({ store, now }: ConsoleVisit): Promise<Map<string, string>> {
	const names = new Map<string, string>();
	for (const { workflow } of await store.history.counts(now - RECENT, 'day')) {
		if (workflow?.id) names.set(workflow.id, workflow.name || workflow.id);
	}
	return new Map([...names].sort(([, a], [, b]) => a.localeCompare(b)));
}
