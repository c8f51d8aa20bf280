import { readFileSync } from 'node:fs';
import { messageOf } from '../../base/text';
import { parseKeys, publicKeyOf, type PublicKey } from '../../core/trail/keys';
import { readKeyFile } from '../../store/folder';
import { readKeys } from '../../store/keys';
import type { StorePlace } from '../../store/open-trail';
import { UsageError } from '../command';

export const publicKeyOption = {
	'public-key': {
		value: 'KEY',
		help: 'The key to trust, or a file of keys (default: the key in the embedded store)',
	},
};

/** The keys that the person names or, failing that, those beside the store. Never the trail's. */
export function trustedKeys(named: string | undefined, place?: StorePlace): PublicKey[] {
	const text = named === undefined ? ownKeys(place) : keysOrFile(named);
	const keys = readKeys(text ?? '', 'The key', 'Print it again with "agent-gates keys public".');
	if (keys.length === 0 && named !== undefined) throw new UsageError(`${named} holds no key.`);
	return keys.map(publicKeyOf);
}

export function ownKeys(place: StorePlace | undefined): string | undefined {
	return place && 'folder' in place ? readKeyFile(place.folder) : undefined;
}

function keysOrFile(named: string): string {
	// Every Ed25519 key starts in one of these ways, so one that was cut short is no file name.
	return /^\s*(-----|MC[o4])/.test(named) || 'keys' in parseKeys(named)
		? named
		: readTextFile(named);
}

/** A small file, also as PowerShell's `>` saves it. */
export function readTextFile(file: string): string {
	try {
		const bytes = readFileSync(file);
		return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
	} catch (error) {
		throw new UsageError(`A file cannot be read: ${messageOf(error)}.`);
	}
}
