import { fieldOf } from '../../engine/approval/form';
import { MAX_REASON_LENGTH, setPause } from '../../engine/pause';
import type { Pause } from '../../store/store';
import { markup, type Markup } from '../html';
import { quoted } from '../parts/call';
import { visible } from '../parts/text';
import { moment } from '../parts/time';
import { redirect, type WebReply } from '../reply';
import { recordRows } from './decisions';
import type { ConsolePage } from './shell';
import { urlOf, type ConsoleVisit } from './site';
import { formToken, isFormToken } from './token';
import { workflowsOf } from './workflows';

const RECENT_ORDERS = 10;

export async function pausePage(visit: ConsoleVisit): Promise<ConsolePage> {
	const { trail, history } = visit.store;
	const [pauses, workflows] = [await trail.pauses(), await workflowsOf(visit)];
	const options = [...workflows].map(
		([id, name]) => markup`<option value="${id}">${name}</option>`,
	);
	const fields = markup`<h2>Stop writes</h2>
<p class="quiet">No gate, loop or checkpoint releases a write until it is resumed, even in log-only mode. Reads go on. Waiting calls keep waiting, and their deadlines run.</p>
<label>Whose writes<select name="workflow"><option value="">All workflows on this store</option>${options}</select></label>
<label>Why, for the record<input type="text" name="reason" maxlength="${MAX_REASON_LENGTH}"></label>
<p class="actions"><button class="block">Pause writes</button></p>`;

	const kinds = ['pause', 'resume'] as const;
	const orders = await Promise.all(
		kinds.map((kind) => history.search({ kind }, { limit: RECENT_ORDERS })),
	);
	const recent = orders
		.flat()
		.sort((a, b) => b.seq - a.seq)
		.slice(0, RECENT_ORDERS);
	const content = markup`<div class="measure">
${pauses.length === 0 && markup`<p><span class="badge allow">Running</span> Nothing is paused.</p>`}
${pauses.map((pause) => inForce(visit, pause, workflows))}
${pauses.every(({ workflowId }) => workflowId !== undefined) && form(visit, 'pause', fields)}
${recent.length > 0 && markup`<h2>Earlier orders</h2>${recordRows(visit, recent)}`}</div>`;
	return { route: 'pause', title: 'Pause', content };
}

function inForce(visit: ConsoleVisit, pause: Pause, workflows: Map<string, string>): Markup {
	const { workflowId, by, time, reason } = pause;
	const whose =
		workflowId === undefined
			? 'All writes'
			: markup`The writes of “${visible(workflows.get(workflowId) ?? workflowId)}”`;
	const fields = markup`<h2>${whose} are paused</h2>
<p class="quiet">By ${visible(by.name)}, since ${moment(Date.parse(time), visit.timeZone)}.</p>${reason && quoted(reason)}
${workflowId !== undefined && markup`<input type="hidden" name="workflow" value="${workflowId}">`}
<p class="actions"><button class="allow">Resume writes</button></p>`;
	return form(visit, 'resume', fields);
}

function form(visit: ConsoleVisit, order: 'pause' | 'resume', fields: Markup): Markup {
	return markup`<form method="post" class="card call ${order === 'resume' && 'block'}">${fields}
<input type="hidden" name="order" value="${order}"><input type="hidden" name="token" value="${formToken(visit, order)}"></form>`;
}

/** Undefined if the form is not ours. */
export async function changePause(
	visit: ConsoleVisit,
	posted: unknown,
): Promise<WebReply | undefined> {
	const [order = '', token, id, reason] = ['order', 'token', 'workflow', 'reason'].map((name) =>
		fieldOf(posted, name),
	);
	if (!isFormToken(token, visit, order)) return undefined;
	const workflow = id === undefined ? id : { id, name: (await workflowsOf(visit)).get(id) ?? '' };
	const by = visit.person.approver;
	await setPause(visit.store, { paused: order === 'pause', workflow, by, reason });
	return redirect(urlOf(visit, 'pause'));
}
