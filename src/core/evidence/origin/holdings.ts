import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import type { Steps } from '../../../base/steps';
import { decode } from '../result/content';
import { keyReader, type KeyFacts } from './keys';
import {
	addressesIn,
	compactNumber,
	isAddressList,
	isWebLink,
	keyOfValue,
	MAX_VALUE_LENGTH,
} from './spelling';
import { Texts } from './texts';

/**
 * Who wrote the fields of a value. `records`: a system of ours, around some text. `submitted`: an
 * outsider, as in a form. `document`: an outsider, with no field to rely on, as in a fetched page.
 */
export type Authorship = 'records' | 'submitted' | 'document';

/** The whole value of a field. */
export interface RecordField {
	/** The record that it is a field of. */
	record?: JsonObject;
	/** An outsider chose it, so it is no destination of ours. */
	isFilledIn?: boolean;
	/** It says who sent the message. */
	isSender?: boolean;
	/** The addresses that its record, as a message, was sent from. */
	senders?: string[];
}

/** What a result or an item holds, by how far it can be relied on. */
export interface Holdings {
	/** By `keyOfValue`. */
	fields: Map<string, RecordField[]>;
	/** Bodies, pages and other free text. */
	prose: Texts;
	/** The fields that have several words or that an outsider filled in. A name can hold an order too. */
	phrases: Texts;
}

/** Where a value stands. */
interface Place extends RecordField {
	key: KeyFacts;
}

const MAX_DEPTH = 64;
const MAX_FIELDS_PER_VALUE = 8;

export function* holdingsOf(root: JsonValue, authorship: Authorship): Steps<Holdings> {
	const sorter = new Sorter(authorship);
	yield* sorter.walk(root, { key: sorter.factsOf('') }, 0);
	const { fields, prose, phrases } = sorter;
	return { fields, prose: new Texts(prose), phrases: new Texts(phrases) };
}

/** Sorts the scalars of one value into fields, prose and phrases. */
class Sorter {
	readonly fields = new Map<string, RecordField[]>();
	readonly prose: string[] = [];
	readonly phrases: string[] = [];
	readonly factsOf = keyReader();

	constructor(private readonly authorship: Authorship) {}

	*walk(given: JsonValue, place: Place, depth: number): Steps {
		yield;
		// JSON in a body or a name is its writer's, and only a wrapper's JSON is the tool's.
		const mayWrap = typeof given === 'string' && depth <= 2 && place.key.isWrapper;
		const value = mayWrap ? decode(given) : given;
		if (typeof value === 'string' || typeof value === 'number') {
			this.addScalar(String(value).trim(), place);
		} else if (typeof value !== 'object' || value === null) return;
		else if (depth > MAX_DEPTH) this.prose.push(JSON.stringify(value));
		else if (isObject(value)) yield* this.walkRecord(value, place, depth + 1);
		else for (const part of value) yield* this.walk(part, place, depth + 1);
	}

	private *walkRecord(record: JsonObject, above: Place, depth: number): Steps {
		const names = Object.keys(record);
		// Mail APIs list a message's headers as `{ name: "From", value }`.
		const label = names.length === 2 && typeof record.name === 'string' ? record.name : 'value';
		const keys: KeyFacts[] = [];
		for (const name of names) {
			keys.push(this.factsOf(name === 'value' ? label : name));
			yield;
		}
		const isMessage = keys.some((key) => key.isSender) && keys.some((key) => key.isBody);
		const senders = !above.isSender && keys.some((key) => key.isId) ? [] : above.senders;
		for (const [at, name] of names.entries()) {
			const key = keys[at];
			const isSender =
				above.isSender || key.isSender || (this.authorship === 'submitted' && key.isOwnContact);
			const isFilledIn = above.isFilledIn || isSender || (isMessage && key.isCopied);
			if (isDataKey(name, record[name])) {
				this.addScalar(name, { ...above, key: this.factsOf(''), record: undefined });
			}
			yield* this.walk(record[name], { key, record, senders, isSender, isFilledIn }, depth);
		}
	}

	private addScalar(text: string, { key, record, senders, isFilledIn, isSender }: Place): void {
		const { authorship, prose } = this;
		if (authorship === 'document' || text.length > MAX_VALUE_LENGTH) return void prose.push(text);
		const addresses = isAddressList(text) ? addressesIn(text) : [];
		// A parsed mail header is `{ text: "Ada <ada@example.com>" }`, which is no body.
		if (key.isText && !(isSender && addresses.length > 0)) return void prose.push(text);
		// A chat system gives its members' names, while anybody can choose an address.
		const isChosen = isFilledIn && (addresses.length > 0 || isWebLink(text) || compactNumber(text));
		const field = {
			record,
			senders,
			isSender,
			isFilledIn: authorship === 'submitted' || !!isChosen,
		};
		if (isSender) senders?.push(...addresses);
		for (const value of addresses.length > 0 ? addresses : [text]) this.addField(value, field);
		if (field.isFilledIn || /\s/.test(text)) this.phrases.push(text);
	}

	private addField(text: string, field: RecordField): void {
		const key = keyOfValue(text);
		const known = this.fields.get(key);
		if (!known) this.fields.set(key, [field]);
		else if (known.length < MAX_FIELDS_PER_VALUE) known.push(field);
		// A full list still has to show that a field of ours has the value.
		else if (!field.isFilledIn) known[0] = field;
	}
}

/** In `{ "Hotel Adler": { … } }` the key is data. In `{ "status": … }` it is not. */
function isDataKey(key: string, value: JsonValue): boolean {
	return /[\d@\s./]/.test(key) || (isObject(value) && /^[^a-z]|-/.test(key));
}
