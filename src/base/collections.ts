/** Remembers what `compute` gave for an object, for as long as the object lives. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
	const known = new WeakMap<Key, { value: Value }>();
	return (key) => {
		let entry = known.get(key);
		if (!entry) known.set(key, (entry = { value: compute(key) }));
		return entry.value;
	};
}

/** Makes a value at its first use. A result of `null` or `undefined` is not remembered. */
export function once<Value>(make: () => Value): () => Value {
	let value: Value | undefined;
	return () => (value ??= make());
}

/** Adds a value to the list that a map keeps under a key. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
	const list = lists.get(key);
	if (list) list.push(value);
	else lists.set(key, [value]);
}
