import type { Collector } from './collector';
import { narrows, type Condition } from './condition';
import type { Scope } from './scope';

/** A visit of a syntax tree. It keeps its own list of work, so a deep tree needs no deep stack. */
export abstract class Walk {
	/** Under EXPLAIN without ANALYZE, a statement is planned but does not run. */
	onlyPlans = false;
	private readonly pending: Array<[node: object, scope: Scope]> = [];

	constructor(readonly found: Collector) {}

	/** Queues a node, a list of nodes, or an object whose fields are nodes. */
	visit(node: unknown, scope: Scope): void {
		if (typeof node === 'object' && node !== null) this.pending.push([node, scope]);
	}

	/** Records a change of rows. `rows` is its condition, if it needs one. */
	change(kind: 'insert' | 'update' | 'delete', label: string, rows?: Condition): void {
		if (!this.onlyPlans) this.found.operation(kind, label, rows && !narrows(rows));
	}

	finish(): void {
		while (this.pending.length > 0) {
			for (const [node, scope] of this.pending.splice(0)) {
				if (Array.isArray(node)) for (const item of node) this.visit(item, scope);
				else this.enter(node as Record<string, unknown>, scope);
			}
		}
	}

	protected abstract enter(node: Record<string, unknown>, scope: Scope): void;
}

/** `CreateRoleStmt` as `CREATE ROLE`. */
export function labelOf(nodeKind: string): string {
	return nodeKind
		.replace(/Stmt$/, '')
		.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
		.toUpperCase();
}
