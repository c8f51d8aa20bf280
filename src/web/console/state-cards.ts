import { counted } from '../../base/count';
import { checkOpenStore } from '../../store/health';
import { markup, type Markup } from '../html';
import { ago, moment } from '../parts/time';
import { urlOf, type ConsoleVisit } from './site';

export async function waitingCard(visit: ConsoleVisit): Promise<Markup> {
	const { store, now, timeZone } = visit;
	const [count, oldest] = [await store.trail.pendingApprovals(), await store.trail.oldestPending()];
	const text =
		oldest === undefined
			? markup`<p class="quiet">No call waits for a person.</p>`
			: markup`<p><a href="${urlOf(visit, 'waiting')}">${counted(count, 'call')} to decide</a></p>
<p class="quiet">The oldest has waited ${ago(oldest, now)}, since ${moment(oldest, timeZone)}.</p>`;
	return markup`<div class="card"><h2>Waiting</h2>${text}</div>`;
}

export async function healthCard({ store, now }: ConsoleVisit): Promise<Markup> {
	const { facts: found, checks } = await checkOpenStore(store);
	const failed = checks.filter(({ ok }) => !ok);
	const state = failed.length > 0 ? ['block', 'Needs attention'] : ['allow', 'Healthy'];
	const written = found?.lastWrite && `, the last ${ago(Date.parse(found.lastWrite), now)} ago`;
	const passed = checks.map(({ ok, message }) => ok && markup`<li>${message}</li>`);
	return markup`<div class="card"><h2>Store <span class="badge ${state[0]}">${state[1]}</span></h2>
${failed.map(({ message }) => markup`<p class="problem">${message}</p>`)}
${found && markup`<p>${counted(found.records, 'record')}${written}.</p>`}
<details><summary class="quiet">What was checked</summary><ul>${passed}</ul></details></div>`;
}
