import type { Node, RangeVar } from 'libpg-query';
import nodes from '../../data/postgres-nodes.json';
import type { SqlName } from '../../names';
import type { Collector } from '../collector';
import type { Scope } from '../scope';
import { labelOf, Walk } from '../walk';

type KindOf<Wrapper> = Wrapper extends unknown ? keyof Wrapper : never;
type Handler<Fields> = (node: Fields, scope: Scope, walk: PostgresWalk) => void;

/** A handler must visit every field of its node that can hold another node. */
export type PostgresHandlers = {
	[Kind in KindOf<Node>]?: Handler<Extract<Node, Record<Kind, unknown>>[Kind]>;
};

const INERT = new Set(nodes.inert);
const STATEMENT_LABELS: Record<string, string | undefined> = nodes.labels;

export class PostgresWalk extends Walk {
	constructor(
		found: Collector,
		private readonly handlers: PostgresHandlers,
	) {
		super(found);
	}

	protected enter(node: Record<string, unknown>, scope: Scope): void {
		// A field that can only hold a table, such as a foreign key's, is not wrapped in its kind.
		if ('relname' in node) return this.found.table(tableName(node), scope);

		for (const key in node) {
			// Kinds of node start with a capital, and fields do not.
			const isKind = key < 'a';
			const handler =
				isKind && (this.handlers[key as KindOf<Node>] as Handler<unknown> | undefined);
			if (handler) handler(node[key], scope, this);
			else if (!isKind || INERT.has(key)) this.visit(node[key], scope);
			else this.found.operation('other', STATEMENT_LABELS[key] ?? labelOf(key));
		}
	}
}

export function tableName({ catalogname, schemaname, relname }: RangeVar): SqlName {
	return [catalogname, schemaname, relname].filter((part) => part !== undefined);
}

/** The texts in a list of nodes, such as the parts of a dotted name. */
export function strings(list: Node[] = []): string[] {
	return list.flatMap((node) => ('String' in node ? [node.String.sval ?? ''] : []));
}
