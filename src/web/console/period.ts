import { DAY, HOUR } from '../../base/duration';
import { markup } from '../html';
import type { Route } from './routes';
import { urlOf, type ConsoleVisit } from './site';

const PERIODS = [
	{ key: '24h', name: '24 hours', length: DAY, grain: 'hour' },
	{ key: '3d', name: '3 days', length: 3 * DAY, grain: 'hour' },
	{ key: '7d', name: '7 days', length: 7 * DAY, grain: 'day' },
	{ key: '30d', name: '30 days', length: 30 * DAY, grain: 'day' },
] as const;

/** The period that the address asks for, and the links to the others. It begins where a count does. */
export function periodOf(
	visit: ConsoleVisit,
	route: Route,
	usual: (typeof PERIODS)[number]['key'],
) {
	const find = (wanted: string | undefined) => PERIODS.find(({ key }) => key === wanted);
	const chosen = find(visit.query.get('period')?.toLowerCase()) ?? find(usual) ?? PERIODS[0];
	const span = chosen.grain === 'hour' ? HOUR : DAY;
	const links = PERIODS.map(
		({ key, name }) =>
			markup`<a href="${urlOf(visit, route, { period: key })}"${key === chosen.key && markup` aria-current="true"`}>${name}</a>`,
	);
	const since = Math.floor((visit.now - chosen.length) / span) * span;
	return {
		since,
		until: visit.now,
		grain: chosen.grain,
		/** `since`, as the search takes it. */
		sinceText: `${new Date(since).toISOString().slice(0, 16)}Z`,
		picker: markup`<nav class="periods" aria-label="Period">${links}</nav>`,
	};
}
