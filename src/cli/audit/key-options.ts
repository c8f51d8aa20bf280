import { parseKeys, publicKeyOf, type PublicKey } from '../../core/trail/keys';
import { readKeyFile } from '../../store/folder';
import { readKeys } from '../../store/keys';
import type { StorePlace } from '../../store/open-trail';
import { UsageError } from '../command';
import { openFile } from '../input/bytes';
import { readText } from '../input/text';

const MAX_KEY_FILE_BYTES = 2 ** 20;

export const publicKeyOption = {
	'public-key': {
		value: 'KEY',
		help: 'The key to trust, or a file of keys (default: the key in the embedded store)',
	},
};

/** The keys that the person names or, failing that, those beside the store. Never the trail's. */
export async function trustedKeys(
	named: string | undefined,
	place?: StorePlace,
): Promise<PublicKey[]> {
	const text = named === undefined ? ownKeys(place) : await keysOrFile(named);
	const keys = readKeys(text ?? '', 'The key', 'Print it again with "agent-gates keys public".');
	if (keys.length === 0 && named !== undefined) throw new UsageError(`${named} holds no key.`);
	return keys.map(publicKeyOf);
}

export function ownKeys(place: StorePlace | undefined): string | undefined {
	return place && 'folder' in place ? readKeyFile(place.folder) : undefined;
}

async function keysOrFile(named: string): Promise<string> {
	// Every Ed25519 key starts in one of these ways, so one that was cut short is no file name.
	return /^\s*(-----|MC[o4])/.test(named) || 'keys' in parseKeys(named)
		? named
		: await readKeyText(named);
}

export async function readKeyText(file: string): Promise<string> {
	return await readText(await openFile(file), MAX_KEY_FILE_BYTES);
}
