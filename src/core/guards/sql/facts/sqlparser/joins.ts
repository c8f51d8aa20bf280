import { loose } from '../../names';
import { narrows } from '../condition';
import { conditionOf } from './conditions';
import { exposedName, factorsOf } from './factors';
import { variantOf, type Expr, type TableWithJoins } from './nodes';
import type { SqlparserWalk } from './tree';

/** MySQL joins no more. Each table is tried against each join. */
const MAX_TABLES = 61;

/** A join ties each table in `from` to all those in `to`: singling out these singles out that. */
interface Link {
	from: string[];
	to: string[];
}

/** Makes a function that gives a table and those that the joins tie it to. */
export function tiedTables(items: TableWithJoins[], walk: SqlparserWalk) {
	if (factorsOf(items).length > MAX_TABLES) throw new Error('it joins too many tables');
	const links = items.flatMap((item) => linksOf(item, walk));
	return (table: string): string[] => {
		const tied = new Set([loose(table)]);
		// A set's iterator also visits what is added on the way.
		for (const one of tied) {
			for (const { from, to } of links) if (from.includes(one)) to.forEach((it) => tied.add(it));
		}
		return [...tied];
	};
}

function linksOf({ relation, joins }: TableWithJoins, walk: SqlparserWalk): Link[] {
	const links: Link[] = [];
	const seen: string[] = [];
	for (const join of [{ relation, join_operator: '' }, ...joins]) {
		const nested = join.relation.NestedJoin?.table_with_joins;
		if (nested) links.push(...linksOf(nested, walk));
		const joined = factorsOf([{ relation: join.relation, joins: [] }]).map((factor) =>
			loose(exposedName(factor, walk) ?? ''),
		);
		seen.push(...joined);

		const [operator, constraint] = variantOf(join.join_operator);
		const [kind, on] = variantOf(constraint);
		if (kind === 'Using' || kind === 'Natural') links.push({ from: [...seen], to: [...seen] });
		const condition = operator.endsWith('Apply') ? join.relation : kind === 'On' && on;
		if (!condition) continue;
		const from = seen.filter((table) => narrows(conditionOf(condition as Expr, [table], walk)));
		links.push({ from, to: [...from, ...joined] });
	}
	return links;
}
