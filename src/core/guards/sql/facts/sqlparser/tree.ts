import syntax from '../../data/sqlparser.json';
import type { SqlName } from '../../names';
import type { Collector } from '../collector';
import type { Scope } from '../scope';
import { labelOf, Walk } from '../walk';
import type { Ident, ObjectName } from './nodes';
import type { Outline } from './outline';
import type { OtherDialect } from './tokens';

type Handler<Fields> = (node: Fields, scope: Scope, walk: SqlparserWalk) => void;

/** A handler must visit every field of its node that can hold another node. */
export type Handlers = Record<string, Handler<never> | undefined>;

const INERT = new Set(syntax.inert);
/** Fields that hold only types and positions. */
const IRRELEVANT = /^(?:span|type|data_type|\w*token)$/;

export class SqlparserWalk extends Walk {
	constructor(
		found: Collector,
		readonly dialect: OtherDialect,
		readonly outline: Outline,
		private readonly handlers: Handlers,
	) {
		super(found);
	}

	textOf({ value, quote_style }: Ident): string {
		return quote_style && value !== '' ? this.outline.textOf(value) : value;
	}

	nameOf(name: ObjectName): SqlName {
		return name.map(({ Identifier }) => this.textOf(Identifier));
	}

	protected enter(node: Record<string, unknown>, scope: Scope): void {
		// A field that can only hold a query is not wrapped in its kind.
		const fields: typeof node = 'body' in node && 'locks' in node ? { Query: node } : node;
		for (const key in fields) {
			const isKind = key < 'a';
			const handler = isKind && (this.handlers[key] as Handler<unknown> | undefined);
			if (handler) handler(fields[key], scope, this);
			else if (isKind && !INERT.has(key)) this.found.operation('other', labelOf(key));
			else if (!IRRELEVANT.test(key)) this.visit(fields[key], scope);
		}
	}
}

/** Every object in a tree, the tree included. */
export function* objectsIn(tree: unknown): Generator<Record<string, unknown>> {
	const pending = [tree];
	while (pending.length > 0) {
		const node = pending.pop();
		if (typeof node !== 'object' || node === null) continue;
		yield node as Record<string, unknown>;
		for (const child of Object.values(node)) pending.push(child);
	}
}
