import { LRUCache } from 'lru-cache';
import { gravest, type Action, type Effect } from '../../core/action';
import { loadVocabulary } from '../../core/guards/sql/dialect';
import { loadSqlReader, type Operation, type SqlFacts } from '../../core/guards/sql/facts';
import { functionRule } from '../../core/guards/sql/rules/functions';
import { isFixed, typedPieces } from '../authored';
import { reasons } from '../reasons';
import { RESULTS } from '../results';
import type { ParameterReader, ReadNode } from './reader';
import { queryDoubts, splitDoubts, USE_PARAMETERS, type ParsedQuery } from './sql-doubts';

const CACHED_CHARACTERS = 200_000;
/** An action is read on the host's thread, where only a guard's check can be handed to another. */
const MOST_TOKENS = 8000;
const LONGEST_QUERY = 100_000;
/** Up to this length it does no harm if `TOKEN` takes code for a string. */
const SHORT_QUERY = 16_000;
const TOKEN = /'[^']*'|\w+|\S/g;

function isTooLarge(text: string): boolean {
	if (text.length > LONGEST_QUERY) return true;
	if (text.length > SHORT_QUERY && mayMisplaceStrings(text)) return true;
	const tokens = text.matchAll(TOKEN);
	for (let count = 0; count <= MOST_TOKENS; count++) if (tokens.next().done) return false;
	return true;
}

/** A quote that is escaped, or that stands in a comment or a quoted name, opens no string. */
function mayMisplaceStrings(text: string): boolean {
	const code = text
		.split(/'[^']*'/)
		.map((part) => part.replace(/"[^"]*"|`[^`]*`|\[[^[\]]*\]/g, ''));
	return text.includes("\\'") || code.some((part) => /--|\/\*|[#"`[]|\$\D/.test(part));
}

export async function sqlReader(node: ReadNode): Promise<ParameterReader> {
	const { dialect, roles } = node.operation;
	const path = roles?.sql?.[0] ?? 'query';
	// A database without a parser here is read as its nearest relative.
	const grammar = dialect ?? (node.type === 'googleBigQuery' ? 'mysql' : 'postgres');
	const [read, vocabulary] = await Promise.all([loadSqlReader(grammar), loadVocabulary(grammar)]);
	const refusedFunctions = functionRule(grammar, [], vocabulary);
	const parse = (text: string): ParsedQuery => {
		if (isTooLarge(text)) return { text };
		const facts = read(text);
		return { text, facts: 'problem' in facts ? undefined : facts };
	};
	const fixed = isFixed(node.saved[path]);
	// The author's query, with a number in place of each expression.
	const template = parse(typedPieces(node.saved[path]).join('1'));
	const doubtsOf = queryDoubts(node, { path, template, parse });

	function describe({ text, facts }: ParsedQuery): Partial<Action> {
		if (!facts) return { basis: 'none' };
		const described = describeStatements(facts, text);
		if (described.effect !== 'read') {
			const returnsRows = dialect === 'postgres' && /\breturning\b/i.test(text);
			return returnsRows ? { ...described, result: RESULTS.returnedRows } : described;
		}
		// Another database could end a supplied string elsewhere than this parser does.
		const isSure = (fixed || dialect) && refusedFunctions(facts).length === 0;
		return isSure ? described : { basis: 'none' };
	}

	/** Padding must not hide a deletion, an added statement, or a comment that swallows the next query. */
	function describeUnread(text: string): Partial<Action> {
		const message = `The query is too long to tell whether a value changed it. ${USE_PARAMETERS}.`;
		const mayEndInComment = /--|#/.test(text.trimEnd().split('\n').at(-1) ?? '');
		const doubts = fixed ? [] : doubtsOf({ text });
		if (!fixed && (template.facts || mayEndInComment)) {
			doubts.push(reasons.finding('action.too-large', message, { path }));
		}
		const mayDestroy = /\b(?:DELETE|DROP|TRUNCATE)\b/i.test(text);
		return { basis: 'none', doubts, ...(mayDestroy && { effect: 'destructive' }) };
	}

	const readings = new LRUCache<string, Partial<Action>>({
		maxSize: CACHED_CHARACTERS,
		sizeCalculation: (_reading, text) => text.length + 100,
		memoMethod(text) {
			if (isTooLarge(text)) return describeUnread(text);
			const query = parse(text);
			const doubts = fixed ? [] : doubtsOf(query);
			if (dialect && template.facts && !query.facts && doubts.length === 0) {
				const message = `Supplied values make a query that cannot be read, so one may have left its place. ${USE_PARAMETERS}.`;
				doubts.push(reasons.finding('action.injected', message, { path, verdict: 'review' }));
			}
			return { ...describe(query), doubts };
		},
	});
	return {
		decidedBy: [path],
		read(parameters, input) {
			const text = parameters[path];
			if (!input) return describe(template);
			if (typeof text !== 'string') return { basis: 'none' };
			const reading = readings.memo(text);
			const split = splitDoubts(node, text, parameters);
			return split.length > 0
				? { ...reading, doubts: [...(reading.doubts ?? []), ...split] }
				: reading;
		},
	};
}

function describeStatements({ operations }: SqlFacts, text: string): Partial<Action> {
	const effectOf = (operation: Operation) => effectOfStatement(operation, text);
	const effect = gravest(operations.map(effectOf)) ?? 'write';
	const changes = operations.filter((operation) => effectOf(operation) === effect);
	const kinds = new Set(changes.map(({ kind }) => kind));
	if (kinds.has('ddl')) {
		const verb =
			effect === 'destructive' ? 'delete' : /^CREATE/.test(changes[0].label) ? 'create' : 'update';
		return { effect, verb, object: 'table' };
	}
	if (kinds.has('insert') && kinds.has('update')) return { effect, verb: 'upsert' };
	const verb = (['delete', 'update', 'insert'] as const).find((kind) => kinds.has(kind));
	return verb || effect === 'read' ? { effect, verb } : { effect, basis: 'none' };
}

function effectOfStatement({ kind, label, everyRow }: Operation, text: string): Effect {
	if (kind === 'read') return 'read';
	// The facts do not say how a table is altered.
	const wording = label.startsWith('ALTER') ? text : label;
	const destroys = kind === 'delete' || everyRow || /\b(?:DROP|TRUNCATE)\b/i.test(wording);
	return destroys ? 'destructive' : 'write';
}
