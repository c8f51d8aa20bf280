import type { Effect } from '../core/action';

/** What an HTTP method does, by its definition. */
export function effectOfMethod(method: string): Effect {
	if (/^(?:get|head|options|propfind|report)$/i.test(method.trim())) return 'read';
	return /^delete$/i.test(method.trim()) ? 'destructive' : 'write';
}
