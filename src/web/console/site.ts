import type { IncomingMessage } from 'node:http';
import type { Host } from '../../core/guards/kind';
import type { AuditRecord } from '../../core/record';
import type { Person } from '../../engine/approval/deciders';
import type { Store } from '../../store/store';
import type { SignIn } from '../sign-in';
import type { Route } from './routes';

/** A console, as the node or the command has set it up. */
export interface ConsoleSite {
	store: Store;
	signIn: SignIn;
	/** The path of its first page, ending in a slash. */
	base: string;
	/** What an edit is checked against. Times are shown in its time zone. */
	host: Host;
	/** Where n8n's editor is, if that is known. */
	n8nUrl?: string;
	/** The address of a review link that passes no proxy, which might demand a sign-in. */
	directLink?(link: string): string | undefined;
	warn(message: string): void;
}

export interface ConsoleRequest extends Pick<IncomingMessage, 'method' | 'headersDistinct'> {
	route: Route;
	query: URLSearchParams;
	/** The posted fields. They are read only once the visitor is known. */
	form(): Promise<unknown>;
}

/** A request of someone who has signed in. */
export interface ConsoleVisit extends ConsoleSite {
	person: Person;
	query: URLSearchParams;
	timeZone: string;
	now: number;
}

export type UrlQuery = Record<string, string | number | undefined>;

export function urlOf(
	{ base }: Pick<ConsoleSite, 'base'>,
	route: Route,
	query: UrlQuery = {},
): string {
	const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
	const search = new URLSearchParams(
		given.map(([key, value]): [string, string] => [key, String(value)]),
	).toString();
	return `${base}${route}${search && `?${search}`}`;
}

export function executionUrl(
	{ n8nUrl }: ConsoleSite,
	{ workflow, executionId = '' }: Pick<AuditRecord, 'workflow' | 'executionId'>,
): string | undefined {
	// The library and the proxy record executions too, but n8n numbers its own.
	if (!n8nUrl || !workflow?.id || !/^\d+$/.test(executionId)) return undefined;
	const root = n8nUrl.replace(/\/$/, '');
	return `${root}/workflow/${encodeURIComponent(workflow.id)}/executions/${executionId}`;
}
