import { isObject, type JsonObject, type JsonValue } from '../../../base/json/value';
import { decode } from '../result/content';
import { KEY_WORDS, keyHas, keyIs, keyWords } from './keys';
import {
	addressesIn,
	compactNumber,
	isAddressList,
	isLink,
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
export interface Field {
	/** The record that it is a field of. */
	record?: JsonObject;
	/** An outsider chose it, so it is no destination of ours. */
	isFilledIn?: boolean;
	/** It says who sent the message. */
	isSender?: boolean;
}

/** What a result or an item holds, by how far it can be relied on. */
export interface Holdings {
	/** By `keyOfValue`. */
	fields: Map<string, Field[]>;
	/** Bodies, pages and other free text. */
	prose: Texts;
	/** The fields that have several words or that an outsider filled in. A name can hold an order too. */
	phrases: Texts;
}

interface Place extends Field {
	key: string;
	isText?: boolean;
	depth: number;
}

const MAX_DEPTH = 64;
const MAX_FIELDS_PER_VALUE = 8;

export function holdingsOf(root: JsonValue, authorship: Authorship): Holdings {
	const fields = new Map<string, Field[]>();
	const [prose, phrases]: string[][] = [[], []];
	// An alias in YAML repeats an object without repeating its text.
	const visited = new Set<object>();

	const addField = (text: string, field: Field) => {
		const key = keyOfValue(text);
		const known = fields.get(key);
		if (!known) fields.set(key, [field]);
		else if (known.length < MAX_FIELDS_PER_VALUE) known.push(field);
		else if (!field.isFilledIn) known[0] = field;
	};

	const addScalar = (text: string, { key, record, isText, isFilledIn, isSender }: Place) => {
		if (text.length > MAX_VALUE_LENGTH) return prose.push(text);
		const addresses = isAddressList(text) ? addressesIn(text) : [];
		// A parsed mail header is `{ text: "Ada <ada@example.com>" }`, which is no body.
		if (isText || (keyIs(key, 'text') && !(isSender && addresses.length > 0)))
			return prose.push(text);
		// A chat system gives its members' names, while anybody can choose an address.
		const isChosen = isFilledIn && (addresses.length > 0 || isLink(text) || compactNumber(text));
		const field = { record, isSender, isFilledIn: authorship === 'submitted' || !!isChosen };
		for (const value of addresses.length > 0 ? addresses : [text]) addField(value, field);
		return (field.isFilledIn || /\s/.test(text)) && phrases.push(text);
	};

	const walk = (value: JsonValue, place: Place): void => {
		if (typeof value === 'string' || typeof value === 'number') {
			// JSON in a body is its writer's, and only a wrapper's JSON is the tool's.
			const mayWrap = typeof value === 'string' && place.depth <= 2 && !keyIs(place.key, 'text');
			const inner = mayWrap ? decode(value) : value;
			if (typeof inner === 'object') walk(inner, place);
			else addScalar(String(value).trim(), place);
		}
		if (typeof value !== 'object' || value === null || visited.has(value)) return;
		visited.add(value);
		const depth = place.depth + 1;
		if (depth > MAX_DEPTH) prose.push(JSON.stringify(value));
		else if (Array.isArray(value)) for (const part of value) walk(part, { ...place, depth });
		else walkRecord(value, { ...place, depth });
	};

	const walkRecord = (record: JsonObject, place: Place): void => {
		const keys = Object.keys(record);
		const isMessage = keys.some((key) => keyHas(key, 'sender')) && keys.some(isMessageKey);
		for (const name of keys) {
			// Mail APIs list a message's headers as `{ name: "From", value }`.
			const key =
				name === 'value' && typeof record.name === 'string' && keys.length === 2
					? record.name
					: name;
			const isSender =
				place.isSender ||
				keyHas(key, 'sender') ||
				(authorship === 'submitted' && isOwnContact(key));
			const isFilledIn = place.isFilledIn || isSender || (isMessage && keyHas(key, 'copied'));
			if (isDataKey(name, record[name])) addScalar(name, { ...place, key: '', record: undefined });
			walk(record[name], { ...place, key, record, isSender, isFilledIn });
		}
	};

	walk(root, { key: '', depth: 0, isText: authorship === 'document' });
	return { fields, prose: new Texts(prose), phrases: new Texts(phrases) };
}

/** `Your Email` in a form is the sender's, and `Manager Email` is not. */
function isOwnContact(key: string): boolean {
	const others = keyWords(key).filter((word) => !KEY_WORDS.contact.has(word));
	return keyHas(key, 'contact') && others.every((word) => KEY_WORDS.ofOneself.has(word));
}

/** A payment has a sender and a subject too, but its recipient was chosen by the account's owner. */
function isMessageKey(key: string): boolean {
	return /^(?:body|text|html|snippet|content|message|payload)/i.test(key);
}

/** In `{ "Hotel Adler": { … } }` the key is data. In `{ "status": … }` it is not. */
function isDataKey(key: string, value: JsonValue): boolean {
	return /[\d@\s./]/.test(key) || (isObject(value) && /^[^a-z]|-/.test(key));
}
