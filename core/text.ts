/** Shortens text to `length` characters without cutting a surrogate pair. */
export function clip(text: string, length: number): string {
	return text.length <= length
		? text
		: `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A value as a message shows it: quoted, short and on one line. */
export function quote(value: unknown, length = 80): string {
	return typeof value === 'string'
		? JSON.stringify(clip(value, length))
		: clip(JSON.stringify(value) ?? 'nothing', length);
}

export function messageOf(error: unknown): string {
	// Errors from another realm, such as n8n's sandbox, fail `instanceof Error`.
	const { message } = Object(error) as { message?: unknown };
	return typeof message === 'string' && message !== '' ? message : String(error);
}
