/** Remembers what `compute` gave for an object, for as long as the object lives. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
	const known = new WeakMap<Key, { value: Value }>();
	return (key) => {
		let entry = known.get(key);
		if (!entry) known.set(key, (entry = { value: compute(key) }));
		return entry.value;
	};
}
