import type { IExecuteFunctions } from 'n8n-workflow';
import type { Store } from '../../../src/store/store';
import { instanceOf } from './holder';

type Context = Pick<IExecuteFunctions, 'getInstanceId'>;

/** Each installation on a store has its own console. Of several, the one published last counts. */
const placeName = (context: Context) => `console:${instanceOf(context)}`;

export async function announceConsole(context: Context, store: Store, url: string): Promise<void> {
	await store.feed.keepPlace(placeName(context), { version: 1, url });
}

export async function withdrawConsole(context: Context, store: Store, url: string): Promise<void> {
	if ((await announcedUrl(context, store)) !== url) return;
	await store.feed.keepPlace(placeName(context), { version: 1 });
}

/** Turns a checkpoint's link into the one that people are sent: the console's, if there is one. */
export async function linkToSend(
	context: Context,
	store: Store,
): Promise<(link: string) => string> {
	const url = await announcedUrl(context, store);
	return (link) => {
		if (!url) return link;
		const own = new URL(link).searchParams;
		const query = new URLSearchParams({
			call: own.get('call') ?? '',
			secret: own.get('secret') ?? '',
		});
		return `${url}review?${query}`;
	};
}

async function announcedUrl(context: Context, store: Store): Promise<string | undefined> {
	// The checkpoint's own link serves whenever this cannot be read.
	const place = await store.feed.placeOf(placeName(context)).catch(() => undefined);
	return typeof place?.url === 'string' ? place.url : undefined;
}
