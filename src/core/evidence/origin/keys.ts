import { LRUCache } from 'lru-cache';
import { nameWords, setsOf } from '../words';
import lists from './data/keys.json';

export const KEY_WORDS = setsOf(lists);

const MAX_KEY_LENGTH = 100;

const known = new LRUCache<string, string[]>({
	max: 4096,
	memoMethod: (key) =>
		nameWords(key.replace(/(reply|return)[-_ ]?(to|path)/i, (_, a, b) => a + b.toLowerCase())).map(
			(word) => word.replace(/(?<=..[^su]|^id)s$/, ''),
		),
});

/** The words of a key or of a tool's name, in the singular. */
export function keyWords(key: string): string[] {
	return known.memo(key.slice(0, MAX_KEY_LENGTH));
}

export function keyHas(key: string, list: keyof typeof lists): boolean {
	return keyWords(key).some((word) => KEY_WORDS[list].has(word));
}

/** The last word says what a key holds: `message_id` is an id, and `user_message` is a text. */
export function keyIs(key: string, list: keyof typeof lists): boolean {
	return KEY_WORDS[list].has(keyWords(key).at(-1) ?? '');
}

/** What the key of a result's field says about its value. */
export type KeyFacts = ReturnType<typeof factsOfKey>;

function factsOfKey(key: string) {
	const others = keyWords(key).filter((word) => !KEY_WORDS.contact.has(word));
	return {
		isText: keyIs(key, 'text'),
		isId: keyIs(key, 'record'),
		isWrapper: keyIs(key, 'wrapper'),
		isSender: keyHas(key, 'sender'),
		isCopied: keyHas(key, 'copied'),
		// A payment has a sender and a subject too, but its recipient was chosen by the account's owner.
		isBody: /^(?:body|text|html|snippet|content|message|payload)/i.test(key),
		// `Your Email` in a form is the sender's, and `Manager Email` is not.
		isOwnContact: keyHas(key, 'contact') && others.every((word) => KEY_WORDS.ofOneself.has(word)),
	};
}

/** Reads each key of one result once, since its records repeat them. */
export function keyReader(): (key: string) => KeyFacts {
	const read = new Map<string, KeyFacts>();
	return (key) => read.get(key) ?? read.set(key, factsOfKey(key)).get(key)!;
}
