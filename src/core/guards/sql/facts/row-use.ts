import type { SqlName } from '../names';

/** How to read one parser's tree. Each function gives undefined for any other node. */
export interface TreeReader {
	column(node: object): SqlName | undefined;
	/** For a subquery with tables, the names by which it refers to them. */
	ownTables(node: object): string[] | undefined;
	/** The two sides of an operator. */
	sides(node: object): unknown[] | undefined;
	/** Fields that hold no column, such as a function's name. */
	skipped: ReadonlySet<string>;
}

const isNode = (value: unknown): value is object => typeof value === 'object' && value !== null;

/**
 * Whether an expression looks at the rows of these tables. In a subquery, a bare column belongs to
 * the subquery's own tables, unless it is compared with another column, as in `u.id = user_id`.
 */
export function usesRow(expression: unknown, tables: readonly string[], tree: TreeReader): boolean {
	const pending = [{ node: expression, visible: tables, isInner: false }];
	for (let next = pending.pop(); next; next = pending.pop()) {
		const { node, visible, isInner } = next;
		if (!isNode(node)) continue;
		const column = tree.column(node);
		if (column) {
			if (column.length === 1 ? !isInner : visible.includes(column.at(-2) ?? '')) return true;
			continue;
		}
		const lengths = tree.sides(node)?.map((side) => isNode(side) && tree.column(side)?.length);
		if (visible.length > 0 && lengths?.every(Boolean) && lengths.includes(1)) return true;

		const own = tree.ownTables(node);
		const inner = own
			? { visible: visible.filter((table) => !own.includes(table)), isInner: true }
			: { visible, isInner };
		for (const [field, child] of Object.entries(node)) {
			if (isNode(child) && !tree.skipped.has(field)) pending.push({ node: child, ...inner });
		}
	}
	return false;
}
