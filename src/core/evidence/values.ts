import { LRUCache } from 'lru-cache';
import { selector, type Selected } from '../../base/json/path';
import type { JsonValue } from '../../base/json/value';

export { numberOf, sameValue } from '../rules/values';

const selectors = new LRUCache<string, (root: JsonValue) => Selected[]>({
	max: 1024,
	memoMethod: (path) => selector(path),
});

export function select(path: string, root: JsonValue): Selected[] {
	return selectors.memo(path)(root);
}

/** `1200.50` as `1,200.50`. */
export function withSeparators(number: string): string {
	return number.replace(/(?<!\.\d*)\B(?=(?:\d{3})+(?!\d))/g, ',');
}
