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
