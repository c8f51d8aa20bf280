import { lastPart, loose, type SqlName } from '../names';
import { Scope } from './scope';
import type { Operation, SqlFacts } from './types';

interface TableOptions {
	/** The other names by which the query can refer to it. The first hides its own name. */
	aliases?: ReadonlyArray<string | undefined>;
	everyColumn?: boolean;
}

const keyOf = (qualifier: string, column: string) => `${qualifier}\0${column}`;
const EVERY_COLUMN = '\0*';
const WHOLE_ROW = '\0row';

/**
 * Gathers facts while a reader walks a tree. Without the schema, a column counts for every
 * table that it could belong to: those of its own scope and of the scopes around it.
 */
export class Collector {
	readonly facts: Omit<SqlFacts, 'isOpenAfter'> = {
		operations: [],
		tables: [],
		functions: [],
		possibleCalls: [],
		numberedPlaceholders: 0,
	};

	private readonly mentions = new Map<string, Scope[]>();
	private readonly reach = new Map<string, Set<Scope>>();
	private readonly unplaced = new Set<string>();
	private readonly starred = new Set<Scope>();

	/** `rowsAreValues`: whether a table's bare name stands for its whole row. */
	constructor(private readonly rowsAreValues: boolean) {}

	operation(kind: Operation['kind'], label: string, everyRow?: boolean): void {
		this.facts.operations.push(everyRow ? { kind, label, everyRow } : { kind, label });
	}

	table(
		name: SqlName,
		scope: Scope,
		{ aliases = [], everyColumn = false }: TableOptions = {},
	): void {
		const [own = lastPart(name), ...others] = aliases;
		const qualifiers = [own, ...others].flatMap((alias) => (alias ? [loose(alias)] : []));
		const mentioned = (qualifier: string, column: string) =>
			this.scopesReachedBy(keyOf(qualifier, column)).has(scope);
		const takesRow = (alias: string) =>
			mentioned(alias, EVERY_COLUMN) || (this.rowsAreValues && mentioned('', alias));

		this.facts.tables.push({
			name,
			usesEveryColumn: () =>
				everyColumn ||
				this.starred.has(scope) ||
				qualifiers.some(takesRow) ||
				mentioned(loose(lastPart(name)), WHOLE_ROW),
			mayUse: (column) =>
				this.unplaced.has(loose(column)) ||
				['', ...qualifiers].some((alias) => mentioned(alias, loose(column))),
		});
	}

	/** A table that is altered, emptied or dropped, which puts all of its columns at stake. */
	wholeTable(name: SqlName): void {
		this.table(name, new Scope(), { everyColumn: true });
	}

	/** `name` is `[column]`, `[table, column]` or longer. */
	column(name: SqlName, scope: Scope): void {
		this.mention(keyOf(loose(name.at(-2) ?? ''), loose(lastPart(name))), scope);
	}

	/** A word that may be a column, in a place that the tree does not show. */
	columnAnywhere(column: string): void {
		this.unplaced.add(loose(column));
	}

	/** `qualifier.*`, or without a qualifier all columns of the scope's own tables. */
	everyColumn(scope: Scope, qualifier?: string): void {
		if (qualifier === undefined) this.starred.add(scope);
		else this.mention(keyOf(loose(qualifier), EVERY_COLUMN), scope);
	}

	/** A word that stands for every column of a table with that name, whatever its alias. */
	wholeRow(table: string, scope: Scope): void {
		this.mention(keyOf(loose(table), WHOLE_ROW), scope);
	}

	private mention(key: string, scope: Scope): void {
		const scopes = this.mentions.get(key);
		if (scopes) scopes.push(scope);
		else this.mentions.set(key, [scope]);
	}

	private scopesReachedBy(key: string): ReadonlySet<Scope> {
		let reached = this.reach.get(key);
		if (reached) return reached;
		reached = new Set(this.mentions.get(key));
		// A set's iterator also visits what is added on the way.
		for (const { parent } of reached) if (parent) reached.add(parent);
		this.reach.set(key, reached);
		return reached;
	}
}
