import { counted, grouped } from '../../base/count';
import type { Pause } from '../../store/store';
import { markup, type Markup } from '../html';
import { BRAND, documentHead, icon } from '../parts/frame';
import { visible } from '../parts/text';
import type { WebReply } from '../reply';
import type { Route } from './routes';
import { urlOf, type ConsoleVisit } from './site';

const SECTIONS: Array<[route: Route, name: string, drawing: string]> = [
	['', 'Overview', 'M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6'],
	['waiting', 'Waiting', 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2'],
	['decisions', 'Decisions', 'M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1'],
	['rules', 'Rules', 'M4 5h16l-6 7.5V19l-4-2v-4.5z'],
	['pause', 'Pause', 'M7 5h3v14H7zM14 5h3v14h-3z'],
];

export interface ConsolePage {
	/** The section that it belongs to. */
	route: Route;
	title: string;
	content: Markup;
	/** What stands beside the title. */
	aside?: Markup;
	status?: number;
}

/** A page inside the navigation. Every page says if writes are paused, and how many calls wait. */
export async function inShell(visit: ConsoleVisit, page: ConsolePage): Promise<WebReply> {
	const { trail } = visit.store;
	const [waiting, pauses] = await Promise.all([trail.pendingApprovals(), trail.pauses()]);
	const links = SECTIONS.map(([route, name, drawing]) => {
		const count = route === 'waiting' && waiting > 0 && grouped(waiting);
		return markup`<a href="${urlOf(visit, route)}"${route === page.route && markup` aria-current="page"`}>${icon(drawing)}${name}${count && markup` <span class="badge review">${count}</span>`}</a>`;
	});
	const body = markup`${documentHead(`${page.title} · Agent Gates`)}
<body class="shell">
<header class="side"><a class="skip" href="#main">Skip to the content</a>${BRAND}
<nav aria-label="Console">${links}</nav>
<p class="notes">Signed in as ${visible(visit.person.approver.name)}</p></header>
<main id="main">${page.route !== 'pause' && pauseNote(visit, pauses)}
<div class="top"><h1>${page.title}</h1>${page.aside}</div>
${page.content}</main>
</body>
</html>`.text;
	return { status: page.status ?? 200, body };
}

function pauseNote(visit: ConsoleVisit, pauses: Pause[]): Markup | false {
	const words = pauses.some(({ workflowId }) => workflowId === undefined)
		? 'All writes are paused.'
		: `The writes of ${counted(pauses.length, 'workflow')} are paused.`;
	return (
		pauses.length > 0 &&
		markup`<p class="problem"><b>${words}</b> <a href="${urlOf(visit, 'pause')}">See why, or resume</a></p>`
	);
}
