import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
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

export function holdingsOf(root: JsonValue, authorship: Authorship): Holdings {
	const fields = new Map<string, RecordField[]>();
	const [prose, phrases]: string[][] = [[], []];
	const factsOf = keyReader();

	const addField = (text: string, field: RecordField) => {
		const key = keyOfValue(text);
		const known = fields.get(key);
		if (!known) fields.set(key, [field]);
		else if (known.length < MAX_FIELDS_PER_VALUE) known.push(field);
		else if (!field.isFilledIn) known[0] = field;
	};

	const addScalar = (text: string, { key, record, senders, isFilledIn, isSender }: Place) => {
		if (authorship === 'document' || text.length > MAX_VALUE_LENGTH) return prose.push(text);
		const addresses = isAddressList(text) ? addressesIn(text) : [];
		// A parsed mail header is `{ text: "Ada <ada@example.com>" }`, which is no body.
		if (key.isText && !(isSender && addresses.length > 0)) return prose.push(text);
		// A chat system gives its members' names, while anybody can choose an address.
		const isChosen = isFilledIn && (addresses.length > 0 || isWebLink(text) || compactNumber(text));
		const field = {
			record,
			senders,
			isSender,
			isFilledIn: authorship === 'submitted' || !!isChosen,
		};
		if (isSender) senders?.push(...addresses);
		for (const value of addresses.length > 0 ? addresses : [text]) addField(value, field);
		return (field.isFilledIn || /\s/.test(text)) && phrases.push(text);
	};

	const walk = (given: JsonValue, place: Place, depth: number): void => {
		// JSON in a body or a name is its writer's, and only a wrapper's JSON is the tool's.
		const mayWrap = typeof given === 'string' && depth <= 2 && place.key.isWrapper;
		const value = mayWrap ? decode(given) : given;
		if (typeof value === 'string' || typeof value === 'number')
			addScalar(String(value).trim(), place);
		else if (typeof value !== 'object' || value === null) return;
		else if (depth > MAX_DEPTH) prose.push(JSON.stringify(value));
		else if (Array.isArray(value)) for (const part of value) walk(part, place, depth + 1);
		else walkRecord(value, place, depth + 1);
	};

	const walkRecord = (record: JsonObject, above: Place, depth: number): void => {
		const names = Object.keys(record);
		// Mail APIs list a message's headers as `{ name: "From", value }`.
		const label = names.length === 2 && typeof record.name === 'string' ? record.name : 'value';
		const keys = names.map((name) => factsOf(name === 'value' ? label : name));
		const isMessage = keys.some((key) => key.isSender) && keys.some((key) => key.isBody);
		const senders = !above.isSender && keys.some((key) => key.isId) ? [] : above.senders;
		names.forEach((name, at) => {
			const key = keys[at];
			const isSender =
				above.isSender || key.isSender || (authorship === 'submitted' && key.isOwnContact);
			const isFilledIn = above.isFilledIn || isSender || (isMessage && key.isCopied);
			if (isDataKey(name, record[name]))
				addScalar(name, { ...above, key: factsOf(''), record: undefined });
			walk(record[name], { key, record, senders, isSender, isFilledIn }, depth);
		});
	};

	walk(root, { key: factsOf('') }, 0);
	return { fields, prose: new Texts(prose), phrases: new Texts(phrases) };
}

/** In `{ "Hotel Adler": { … } }` the key is data. In `{ "status": … }` it is not. */
function isDataKey(key: string, value: JsonValue): boolean {
	return /[\d@\s./]/.test(key) || (isObject(value) && /^[^a-z]|-/.test(key));
}
