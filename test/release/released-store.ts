import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Files that the release wrote in a real n8n. Every later release must open them: never make them again. */
export const released = (name) => join(__dirname, '../fixtures/release-v1', name);

export const readReleased = (name) => readFileSync(released(name), 'utf8');

/** Fills an empty place with the release's store. `contents` is what the release read from it. */
export async function releasedStore(kind: 'SQLite' | 'PostgreSQL', place) {
	if (kind === 'SQLite') {
		copyFileSync(released('sqlite/store.sqlite'), join(place.where, 'store.sqlite'));
		copyFileSync(released('throwaway-keys.txt'), join(place.where, 'signing-key.pem'));
	} else {
		await place.sql(readReleased('postgres/store.sql'));
		place.options.signingKey = { privateKey: readReleased('throwaway-keys.txt') };
	}
	const folder = kind === 'SQLite' ? 'sqlite' : 'postgres';
	return { ...place, contents: JSON.parse(readReleased(`${folder}/contents.json`)) };
}
