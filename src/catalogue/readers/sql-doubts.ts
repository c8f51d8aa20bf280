import { parseJson } from '../../base/json/parse';
import type { JsonObject } from '../../base/json/value';
import type { Doubt } from '../../core/action';
import type { SqlFacts } from '../../core/guards/sql/facts';
import { reasons as sqlReasons } from '../../core/guards/sql/reasons';
import { findRewrite } from '../../core/guards/sql/rules/rewritten';
import { isFixed, parameterAt, typedPieces } from '../authored';
import { reasons } from '../reasons';
import type { ReadNode } from './reader';

export interface ParsedQuery {
	text: string;
	/** Undefined if the text cannot be read. */
	facts?: SqlFacts;
}

interface QueryPlace {
	path: string;
	/** The saved query, with a number in place of each expression. */
	template: ParsedQuery;
	parse(text: string): ParsedQuery;
}

export const USE_PARAMETERS = 'Pass values as a list in Query Parameters';

const NUMBERED = /\$\d+/g;
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Prepares to find what supplied values do to a query. What its author typed is no doubt. */
export function queryDoubts(node: ReadNode, { path, template, parse }: QueryPlace) {
	const { type, version, saved, isTool } = node;
	const dialect = node.operation.dialect ?? 'sqlite';
	const adds = ({ text }: ParsedQuery, pattern: RegExp) =>
		count(text, pattern) > count(template.text, pattern);
	const authorRewrites = findRewrite(template.text, dialect, template.facts) !== undefined;
	const isBatched =
		!isTool &&
		(type === 'postgres' || type === 'mySql') &&
		(parameterAt(saved, 'options.queryBatching') ?? 'single') === 'single';
	/** If the query still parses with a lone quote after it, that quote landed in a comment. */
	const endsInComment = ({ text, facts }: ParsedQuery) =>
		facts && /--|#/.test(text) && parse(`${text.trimEnd()} '`).facts !== undefined;
	const authorComments = endsInComment(template);

	function rewrite(query: ParsedQuery): Doubt | undefined {
		const message = `The node would change a supplied value before it sends the query. ${USE_PARAMETERS}.`;
		const found = findRewrite(query.text, dialect, query.facts);
		if (found && (!authorRewrites || adds(query, /\$(?=[\d'`&$])|\{\{/g))) {
			return { ...found, message, path };
		}
		// These put a parameter's mark in place of `$5`, inside a string too.
		const fillsStrings =
			(type === 'mySql' && version >= 2 && version <= 2.4) ||
			(type === 'microsoftSql' && parameterAt(saved, 'options.queryReplacement'));
		if (!fillsStrings || !adds(query, NUMBERED)) return undefined;
		if (count(query.text, NUMBERED) <= (query.facts?.numberedPlaceholders ?? 0)) return undefined;
		const feedback = 'Do not put a digit right after a $ in a string. Write 5 USD for $5.';
		return sqlReasons.finding('sql.rewritten', message, { path, feedback });
	}

	return (query: ParsedQuery): Doubt[] => {
		const doubts = [rewrite(query) ?? []].flat();
		if (template.facts && query.facts && changesIn(query.facts) > changesIn(template.facts)) {
			const message = `A supplied value adds a statement to the query. ${USE_PARAMETERS}, not inside the query's text.`;
			doubts.push(reasons.finding('action.injected', message, { path }));
		}
		if (isBatched && !authorComments && endsInComment(query)) {
			const message = `The query ends in a comment, which would swallow the start of the next item's query. ${type === 'postgres' ? 'Set Query Batching to Independent.' : 'Put /**/ on a line of its own at the end of the Query field.'}`;
			doubts.push(reasons.finding('action.joined-queries', message, { path }));
		}
		return doubts;
	};
}

/** A list of values may be longer than in the template, but it makes no further change. */
function changesIn({ operations }: SqlFacts): number {
	return operations.filter(({ kind }) => kind !== 'read').length;
}

const VALUES = 'options.queryReplacement';

/** The nodes split Query Parameters at commas after they have resolved them. */
export function splitDoubts(node: ReadNode, query: string, parameters: JsonObject): Doubt[] {
	const saved = parameterAt(node.saved, VALUES);
	const values = parameterAt(parameters, VALUES);
	if (typeof values !== 'string' || !values.includes(',') || isFixed(saved)) return [];
	const typed = typedPieces(saved);
	if (node.type === 'postgres') {
		// Before 2.5 it splits first. Since then it leaves a value that is JSON whole.
		const isOneJsonValue =
			typed.length === 2 && typed.join('') === '' && 'value' in parseJson(values);
		if (node.version < 2.5 || isOneJsonValue) return [];
	}
	// One expression may well give the whole list.
	const marks = typed.length === 2 ? (query.match(NUMBERED) ?? []) : [];
	const expected = Math.max(typed.join('').split(',').length, new Set(marks).size);
	if (values.split(',').length <= expected) return [];
	const message = `A value holds a comma, at which the node would split it and shift the later ones. Give Query Parameters as one list: {{ [first, second] }}.`;
	return [reasons.finding('action.split-value', message, { path: VALUES })];
}
