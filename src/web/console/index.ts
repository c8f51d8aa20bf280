import { messageOf } from '../../base/text';
import { markup } from '../html';
import { notice, redirect, type WebReply } from '../reply';
import { isFromElsewhere, type SignInFailure } from '../sign-in';
import { callPage } from './call';
import { decideInConsole } from './decide';
import { decisionsPage } from './decisions';
import { followLink } from './link';
import { overviewPage } from './overview';
import { changePause, pausePage } from './pause';
import { rulesPage } from './rules';
import { inShell, type ConsolePage } from './shell';
import { urlOf, type ConsoleRequest, type ConsoleSite, type ConsoleVisit } from './site';
import { waitingPage } from './waiting';

const TURNED_AWAY: Record<SignInFailure, WebReply> = {
	noPassword: {
		...notice(401, 'Sign in', 'Reload the page, and give the user and the password.'),
		headers: { 'WWW-Authenticate': 'Basic realm="Agent Gates", charset="UTF-8"' },
	},
	notProxied: notice(403, 'Not signed in', 'Open the console through the proxy that signs you in.'),
	notApprover: notice(403, 'Not let in', "Your name is not among the console's Approvers."),
};

/** Only someone who has signed in is told the cause. */
export function unavailable(cause = 'Try again later. The log gives the cause.'): WebReply {
	return notice(503, 'The console is not available', cause);
}

/** Answers one request to the console. It never rejects. */
export async function answerConsole(site: ConsoleSite, request: ConsoleRequest): Promise<WebReply> {
	let isSignedIn = false;
	try {
		const identified = site.signIn.identify(request) ?? 'noPassword';
		const person = typeof identified === 'string' ? undefined : identified;
		const followed = request.route === 'review' && (await followLink(site, request, person));
		if (followed) return followed;
		if (typeof identified === 'string') return TURNED_AWAY[identified];
		isSignedIn = true;
		const timeZone = site.host.timeZone ?? 'UTC';
		const visit = { ...site, person: identified, query: request.query, timeZone, now: Date.now() };
		const answer = await (request.method === 'POST' ? change : show)(visit, request);
		return 'body' in answer ? answer : await inShell(visit, answer);
	} catch (error) {
		site.warn(`The console cannot answer: ${messageOf(error)}`);
		return unavailable(isSignedIn ? messageOf(error) : undefined);
	}
}

async function show(visit: ConsoleVisit, { route }: ConsoleRequest) {
	const call = visit.query.get('call')?.trim();
	switch (route) {
		case '':
			return await overviewPage(visit);
		case 'waiting':
			return await waitingPage(visit);
		case 'decisions':
			return await (call ? callPage(visit, call) : decisionsPage(visit));
		case 'rules':
			return await rulesPage(visit);
		case 'pause':
			return await pausePage(visit);
		case 'review':
			return redirect(urlOf(visit, 'decisions', { call }));
		case 'metrics': {
			const { metricsOf, METRICS_TYPE } = await import('../metrics');
			const headers = { 'Content-Type': METRICS_TYPE };
			return { status: 200, body: await metricsOf(visit.store.trail), headers };
		}
	}
}

async function change(visit: ConsoleVisit, request: ConsoleRequest) {
	const act = { waiting: decideInConsole, pause: changePause }[request.route as string];
	const done = act && !isFromElsewhere(request) && (await act(visit, await request.form()));
	return done || notCounted(request);
}

function notCounted({ route }: ConsoleRequest): ConsolePage {
	const content = markup`<p>It is out of date, or is not from this console. Open the page again.</p>`;
	return { status: 403, route, title: 'This form changed nothing', content };
}
