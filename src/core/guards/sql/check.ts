import { LRUCache } from 'lru-cache';
import { distinctFindings, type Finding } from '../../../base/finding';
import { excerpt } from '../../../base/text';
import { spend } from '../../../base/work';
import { STORE_TABLE_PREFIX } from '../kind';
import { loadVocabulary, type Dialect } from './dialect';
import { loadSqlReader, type Permission, type Unreadable } from './facts';
import { loose } from './names';
import { reasons } from './reasons';
import { functionRule } from './rules/functions';
import { operationRule } from './rules/operations';
import { findRewrite } from './rules/rewritten';
import { tableRule } from './rules/tables';

export interface SqlRule {
	dialect: Dialect;
	allow: Permission[];
	tables?: string[];
	denyColumns?: string[];
	functions?: string[];
	requireWhere: boolean;
	verbatim: boolean;
}

const MAX_FINDINGS_PER_CODE = 10;
const TOKEN = /[\p{L}\p{N}_]+|\S/gu;
const UNITS_PER_TOKEN = 15;
const CACHED_QUERIES = 200;
const MAX_CACHED_LENGTH = 4096;
/** After one of these, the query may use tables that the facts do not list. */
const HIDES_TABLES = /^sql\.(unreadable|ambiguous|statement|function-.*)$/;

export async function loadSqlCheck(rule: SqlRule): Promise<(text: string) => Finding[]> {
	const { dialect } = rule;
	const [read, vocabulary] = await Promise.all([loadSqlReader(dialect), loadVocabulary(dialect)]);
	const rules = [
		operationRule(rule.allow, rule.requireWhere),
		tableRule(rule, vocabulary),
		functionRule(dialect, rule.functions, vocabulary),
	];

	function check(text: string): Finding[] {
		const reading = read(text);
		// The reader takes an interruption for a query that it cannot read, which must not be cached.
		spend(0);
		const facts = 'problem' in reading ? undefined : reading;
		const findings =
			'problem' in reading ? [refuse(reading, dialect)] : rules.flatMap((judge) => judge(reading));

		const rewrite = rule.verbatim ? undefined : findRewrite(text, dialect, facts);
		if (rewrite) findings.push(rewrite);
		const hidesTables = findings.some(({ code }) => HIDES_TABLES.test(code));
		if (hidesTables && loose(text).includes(STORE_TABLE_PREFIX)) {
			findings.push(reasons.finding('sql.protected', "The text names the gates' own store."));
		}
		return distinctFindings(findings, MAX_FINDINGS_PER_CODE);
	}

	const cache = new LRUCache<string, Finding[]>({ max: CACHED_QUERIES, memoMethod: check });
	return (text) => {
		spend(countTokens(text) * UNITS_PER_TOKEN);
		return text.length > MAX_CACHED_LENGTH
			? check(text)
			: cache.memo(text).map((finding) => ({ ...finding }));
	};
}

/** Roughly, as words and symbols. The parsers' time and memory grow with these. */
function countTokens(text: string): number {
	let count = 0;
	while (TOKEN.test(text)) count++;
	return count;
}

function refuse({ problem, detail }: Unreadable, dialect: Dialect): Finding {
	const why = excerpt(detail.replace(/\s+/g, ' '), 160);
	return problem === 'ambiguous'
		? reasons.finding('sql.ambiguous', `Servers can read the query in different ways: ${why}.`)
		: reasons.finding('sql.unreadable', `The query cannot be read as "${dialect}" SQL: ${why}.`);
}
