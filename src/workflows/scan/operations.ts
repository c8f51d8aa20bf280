import operations from './data/operations.json';

/** Whether the name of an operation or tool, such as `getAll` or `list_files`, says it only reads. */
export function namesARead(name: string): boolean {
	if (operations.reading.includes(name)) return true;
	const words = name.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
	return (
		!name.startsWith('=') &&
		operations.readingVerbs.includes(words[0]) &&
		!words.some((word) => operations.writingWords.includes(word))
	);
}

const SQL_READ = /^[\s(]*(?:select|with|show|describe)\b/i;
const SQL_WRITE =
	/\b(?:insert|update|delete|merge|into|drop|alter|create|truncate|grant|call|exec(?:ute)?)\b|;\s*[^\s;]/i;

/** Text that an expression puts into a query can turn any read into a write. */
export function isFixedSqlRead(query: string): boolean {
	return (
		!query.includes('{{') && SQL_READ.test(query.replace(/^=|--.*/g, '')) && !SQL_WRITE.test(query)
	);
}

export function isGraphqlRead(query: string): boolean {
	return /^=?\s*(?:query\b|\{(?!\{))/.test(query) && !/\bmutation\b/.test(query);
}
