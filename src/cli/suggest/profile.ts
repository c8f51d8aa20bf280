import { isIdentifierArgument } from '../../core/evidence/identifiers';
import { REDACTED } from '../../base/secrets/redact';
import { isObject, type JsonValue } from '../../base/json/value';
import { TextProfile } from './text-profile';

/** An object with more keys than this is a map, whose keys are data. */
const MOST_PROPERTIES = 100;
const MOST_DEPTH = 8;

/** What a call offers beside its values. */
export interface Sighting {
	conversation: string;
	/** Where an identifier came from. Undefined where the earlier runs are not known. */
	origin?(identifier: string | number): 'result' | 'user' | 'unknown';
}

/** All that was seen at one place in a tool's arguments, in bounded memory. */
export class Profile {
	readonly counts = { object: 0, array: 0, string: 0, number: 0, boolean: 0, null: 0 };
	readonly properties = new Map<string, Profile>();
	readonly text = new TextProfile();
	readonly numbers = { min: Infinity, max: -Infinity };
	readonly origins = { result: 0, user: 0, unknown: 0 };
	elements?: Profile;
	longestList = 0;
	identifiers = 0;
	total = 0;
	isMap = false;
	/** Some value here was not looked at: it was redacted, or lay too deep. */
	isOpaque = false;

	constructor(
		/** The nearest key above it. */
		readonly key = '',
		private readonly depth = 0,
	) {}

	add(value: JsonValue, sighting: Sighting): void {
		this.total++;
		if (value === REDACTED || this.depth > MOST_DEPTH) this.isOpaque = true;
		else if (value === null) this.counts.null++;
		else if (typeof value === 'boolean') this.counts.boolean++;
		else if (Array.isArray(value)) {
			this.counts.array++;
			this.longestList = Math.max(this.longestList, value.length);
			for (const element of value) {
				(this.elements ??= new Profile(this.key, this.depth + 1)).add(element, sighting);
			}
		} else if (isObject(value)) {
			this.counts.object++;
			for (const [key, inner] of Object.entries(value)) this.property(key)?.add(inner, sighting);
		} else this.addScalar(value, sighting);
	}

	/** Whether every value, apart from null, has this type. */
	isOnly(type: keyof Profile['counts']): boolean {
		return this.counts[type] > 0 && this.counts[type] + this.counts.null === this.total;
	}

	/** Whether its values refer to records, so that new ones are to be expected. */
	get isIdentifier(): boolean {
		return this.identifiers > (this.total - this.counts.null) / 2;
	}

	private addScalar(value: string | number, sighting: Sighting): void {
		if (typeof value === 'string') {
			this.counts.string++;
			this.text.add(value, this.key, sighting.conversation);
		} else {
			this.counts.number++;
			this.numbers.min = Math.min(this.numbers.min, value);
			this.numbers.max = Math.max(this.numbers.max, value);
		}
		if (!isIdentifierArgument(this.key, value)) return;
		this.identifiers++;
		if (sighting.origin) this.origins[sighting.origin(value)]++;
	}

	private property(key: string): Profile | undefined {
		if (this.isMap) return undefined;
		if (!this.properties.has(key)) this.properties.set(key, new Profile(key, this.depth + 1));
		this.isMap = this.properties.size > MOST_PROPERTIES || key.includes(REDACTED);
		if (this.isMap) this.properties.clear();
		return this.properties.get(key);
	}
}
