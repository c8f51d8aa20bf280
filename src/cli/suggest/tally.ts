/** The largest estimated share of future values that a closed list may lack. */
const MOST_UNSEEN = 0.02;

/** Distinct values, each counted once per conversation, since an agent repeats itself in one. */
export class ValueTally {
	private readonly entries = new Map<string, { count: number; conversation: string }>();
	/** There were more distinct values than it holds. */
	overflowed = false;
	total = 0;

	constructor(private readonly capacity: number) {}

	add(value: string, conversation: string): void {
		const entry = this.entries.get(value);
		if (entry?.conversation === conversation) return;
		this.total++;
		if (!entry && this.entries.size >= this.capacity) this.overflowed = true;
		else this.entries.set(value, { count: (entry?.count ?? 0) + 1, conversation });
	}

	get values(): string[] {
		return [...this.entries.keys()].sort();
	}

	/** Whether new values have stopped coming. The share seen only once estimates that (Good-Turing). */
	get isSaturated(): boolean {
		const seenOnce = [...this.entries.values()].filter(({ count }) => count === 1).length;
		return !this.overflowed && seenOnce <= this.total * MOST_UNSEEN;
	}
}
