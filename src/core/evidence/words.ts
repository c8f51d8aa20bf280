/** The words of a name such as `getOrderID`, `send_email` or `HTTP Request`, in lower case. */
export function nameWords(name: string): string[] {
	const spaced = name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ');
	return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** A key without its spelling style: `status_code` and `statusCode` are both `statuscode`. */
export function plainKey(key: string): string {
	return key.toLowerCase().replace(/[\s_-]/g, '');
}

/** Replaces typographic quotation marks and apostrophes with the keyboard's. */
export function straighten(text: string): string {
	return text.replace(/[‘’ʼ′´]/g, "'").replace(/[“”„«»]/g, '"');
}

/** The source of a pattern that matches any of the phrases, as they are written. */
export function anyOf(phrases: readonly string[]): string {
	const escaped = phrases.map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
	return `(?:${escaped.join('|')})`;
}

/** A pattern that finds any of the phrases as whole words, in any letter case. */
export function phrasePattern(phrases: readonly string[]): RegExp {
	return new RegExp(`\\b${anyOf(phrases)}\\b`, 'i');
}

/** Turns each list of a data file into a set. */
export function setsOf<Name extends string>(
	lists: Record<Name, string[]>,
): Record<Name, ReadonlySet<string>> {
	const entries = Object.entries<string[]>(lists).map(([name, list]) => [name, new Set(list)]);
	return Object.fromEntries(entries) as Record<Name, Set<string>>;
}
