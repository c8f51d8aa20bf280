/** Far above real queries, and it bounds the work of looking a name up. */
const MAX_DEPTH = 100;

interface Ctes {
	positions: ReadonlyMap<string, number>;
	/** How many of them, from the first, can be seen from here. */
	visible: number;
}

/** One level of a query: the place where its tables and CTEs can be named. */
export class Scope {
	private readonly depth: number;

	constructor(
		readonly parent?: Scope,
		private readonly ctes?: Ctes,
	) {
		this.depth = parent ? parent.depth + 1 : 0;
		if (this.depth > MAX_DEPTH) throw new Error('it is nested too deeply');
	}

	/** Makes the scopes of a WITH clause, each of which sees the first `visible` of `names`. */
	withCtes(names: string[]): (visible: number) => Scope {
		const positions = new Map(names.map((name, position) => [name, position]));
		return (visible) => new Scope(this, { positions, visible });
	}

	seesCte(name: string): boolean {
		const position = this.ctes?.positions.get(name) ?? Infinity;
		return position < (this.ctes?.visible ?? 0) || (this.parent?.seesCte(name) ?? false);
	}
}
