import { markup } from '../html';
import { badge, recordSubject } from '../parts/record';
import { MAX_STORY_STEPS, Story } from '../parts/story';
import { visible } from '../parts/text';
import type { ConsolePage } from './shell';
import { executionUrl, urlOf, type ConsoleVisit } from './site';

/** One call's story, from its premise to what came of it. */
export async function callPage(visit: ConsoleVisit, callId: string): Promise<ConsolePage> {
	const { store, timeZone } = visit;
	const entries = await store.history.search({ callId }, { limit: MAX_STORY_STEPS + 1 });
	const aside = markup`<a href="${urlOf(visit, 'decisions')}">All decisions</a>`;
	if (entries.length === 0) {
		const content = markup`<p class="card empty">The trail has no record of this call. It may have been pruned, or be in another store.</p>`;
		return { route: 'decisions', title: 'No such call', status: 404, aside, content };
	}

	const story = new Story({ timeZone, executionUrl: (record) => executionUrl(visit, record) });
	for (const entry of entries) story.add(entry);
	const [{ record }] = entries;
	const [held] = await store.held([callId]);
	const waits = held?.status === 'pending' && urlOf(visit, 'waiting', { call: callId });
	const content = markup`${waits && markup`<p class="note">It waits for a person. <a href="${waits}">Decide it</a></p>`}
<div class="card call"><header><h2>${visible(recordSubject(record))} ${badge(record)}</h2><p class="notes">${visible(callId)}</p></header>${story.told()}</div>`;
	return { route: 'decisions', title: "A call's story", aside, content };
}
