/** A map that forgets its least recently used entry when it is full. */
export class BoundedCache<Key, Value> {
	private readonly entries = new Map<Key, Value>();

	constructor(private readonly capacity: number) {}

	/** The value kept for `key`, made on first use. */
	get(key: Key, make: () => Value): Value {
		const value = this.entries.has(key) ? (this.entries.get(key) as Value) : make();
		this.entries.delete(key);
		this.entries.set(key, value);
		if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value!);
		return value;
	}

	forget(key: Key): void {
		this.entries.delete(key);
	}
}
