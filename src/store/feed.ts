import type { JsonObject } from '../base/json/value';
import type { Entry } from '../core/trail/entry';
import type { Keyring } from '../core/trail/keys';
import { indexed } from './database';
import { StoreError } from './error';
import { KEPT_FOR } from './expiry';
import { READERS } from './schema';
import { Sealer } from './sealer';
import type { Feed } from './store';
import type { TrailReader } from './trail-reader';

/** Writers take turns, so a record never appears before one that a reader has passed. */
export class TrailFeed implements Feed {
	private readonly sealer: Sealer<JsonObject>;

	constructor(
		private readonly trail: TrailReader,
		keyring: Keyring,
	) {
		this.sealer = new Sealer(keyring, 'readers');
	}

	async end(): Promise<number> {
		return (await this.trail.head())?.end.seq ?? 0;
	}

	async after(seq: number, limit: number): Promise<Entry[]> {
		const entries: Entry[] = [];
		for await (const entry of this.trail.entries({}, { after: seq })) {
			if (entries.push(entry) >= limit) break;
		}
		return entries;
	}

	async placeOf(reader: string): Promise<JsonObject | undefined> {
		const [row] = await this.trail.database.query<{ sealed: string }>(
			`SELECT sealed FROM ${READERS} WHERE name = ?`,
			[indexed(reader)],
		);
		const place = row && this.sealer.open(row.sealed);
		if (place || !row) return place;
		throw new StoreError(
			"The trigger's place in the trail cannot be opened. If the signing key was changed, add the earlier private key to the retired keys.",
		);
	}

	async keepPlace(reader: string, place: JsonObject): Promise<void> {
		await this.trail.database.write((sql) =>
			sql.query(
				`INSERT INTO ${READERS} VALUES (?, ?, ?)
				ON CONFLICT (name) DO UPDATE SET expires = excluded.expires, sealed = excluded.sealed`,
				[indexed(reader), Date.now() + KEPT_FOR.readerPlace, this.sealer.seal(place)],
			),
		);
	}
}
