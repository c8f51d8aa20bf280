import type { Finding } from '../../../../base/finding';
import { quote } from '../../../../base/text';
import type { Dialect } from '../dialect';
import type { SqlFacts } from '../facts';
import { reasons } from '../reasons';

/** The nodes put the query in place with `String.replace`, which expands these. */
const REPLACEMENT_PATTERN = /\$['`&$]/;
/** Their drivers paste such a parameter in as a name, or as raw SQL. */
const FORMATTED_PARAMETER = /\$\d+(?:'\d|'?(?:[\^~#]|:(?:raw|alias|name|json|csv|list|value)))/;
const NUMBERED = /\$[1-9]\d*/g;
const FURTHER_STATEMENT = /;\s*[^\s;]/;
/** Without one of these, the stray end of a comment is a syntax error and nothing runs. */
const HIDES_CLOSER = /--|\/\*|[#'"`$]|;[^;]*;/;
const QUOTED_NUMBERED = /'\$\d+'/g;

/** Finds text that n8n's Postgres, MySQL and Microsoft SQL nodes change before they send it. */
export function findRewrite(text: string, dialect: Dialect, facts?: SqlFacts): Finding | undefined {
	const opening = text.indexOf('{{');
	if (opening >= 0 && text.includes('}}', opening + 2)) {
		return rewritten(
			'"{{ … }}"',
			'Put a space between the two opening braces, or split the string.',
		);
	}

	const pattern = REPLACEMENT_PATTERN.exec(text)?.[0];
	if (pattern) {
		const advice = `Do not put a quote, & or $ right after a $. End a regular expression with ($), write a lone $ by its character code 36, and use plain quotes rather than $$.`;
		return rewritten(quote(pattern), advice);
	}
	if (dialect !== 'postgres' && dialect !== 'mysql') return undefined;

	const formatted = FORMATTED_PARAMETER.exec(text)?.[0];
	if (formatted) return rewritten(quote(formatted), 'Put a space after each $1-style parameter.');
	if (!facts) return undefined;
	if (breaksOutWhenJoined(text, dialect, facts)) {
		return rewritten(
			'the meaning of a first line that ends inside a string or comment',
			'Start that string or comment on a later line.',
		);
	}
	if (fillsLiteral(text, dialect, facts.numberedPlaceholders)) {
		const advice = 'Keep $1 and ? out of strings and comments, or pass that string as a parameter.';
		return rewritten('a parameter mark inside a string or comment', advice);
	}
	return undefined;
}

/** The drivers fill in parameters wherever they stand, but only if the query has some. */
function fillsLiteral(text: string, dialect: Dialect, placeholders: number): boolean {
	if (!text.includes('$')) return false;
	if (placeholders > 0 && dialect === 'mysql' && text.includes('?')) return true;
	// The Postgres node turns each '$5' into a parameter of its own, and gets the same text back.
	const quoted = dialect === 'postgres' ? (text.match(QUOTED_NUMBERED)?.length ?? 0) : 0;
	if (placeholders > 0) return (text.match(NUMBERED)?.length ?? 0) > placeholders;
	const others = text.replace(QUOTED_NUMBERED, '').match(NUMBERED) ?? [];
	return others.some((mark) => Number(mark.slice(1)) <= quoted);
}

/**
 * The nodes join the queries of all items with `;`. If the one before ends in a `--` comment,
 * this one loses its first line, and what that line had opened becomes code.
 */
function breaksOutWhenJoined(text: string, dialect: Dialect, facts: SqlFacts): boolean {
	const query = text.replace(/^[\s;]+/, '');
	const lineEnd = query.search(dialect === 'postgres' ? /[\n\r]/ : /\n/);
	if (lineEnd < 0) return false;
	const rest = query.slice(lineEnd);
	const canRun = FURTHER_STATEMENT.test(rest) && HIDES_CLOSER.test(rest);
	return canRun && facts.isOpenAfter(query.slice(0, lineEnd));
}

function rewritten(what: string, advice: string): Finding {
	const message = `n8n's SQL nodes change ${what} before they send a query. If the executor sends the text as it is, turn "verbatim" on.`;
	const feedback = `${reasons.specs['sql.rewritten'].feedback} ${advice}`;
	return reasons.finding('sql.rewritten', message, { feedback });
}
