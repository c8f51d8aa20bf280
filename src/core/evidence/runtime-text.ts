import type { JsonValue } from '../../base/json/value';
import { show, type Inquiry } from './inquiry';
import { reasons } from './reasons';
import { plainKey } from './words';

/** n8n's memory shows the model its earlier runs in this form, and models copy it. */
const TOOL_LOG = /(?:\[Used tools?: |; )Tool: ([^,\n]{1,100}), Input: /g;
/** What n8n and LangChain put in place of the answer when they end an agent's loop. */
const STOP_NOTICE =
	/^\s*(?:the )?agent (?:was )?stopped\b[^.\n]{0,60}\b(?:iterations?|time limit)\b[^.\n]{0,30}\.?\s*$/i;

/** Checks that a reply is the agent's own answer, and neither a runtime's notice nor a made-up log. */
export function checkRuntimeText(inquiry: Inquiry, output: JsonValue): void {
	if (typeof output !== 'string') return;
	if (STOP_NOTICE.test(output)) {
		const message =
			'The agent was stopped before it answered. Raise its Max Iterations, or see which tool it kept calling.';
		inquiry.report(reasons.finding('evidence.no-output', message), {
			description: "The agent's answer",
		});
	}
	const logged = new Set(Array.from(output.matchAll(TOOL_LOG), ([, tool]) => tool));
	if (logged.size === 0) return;
	const ran = new Set(inquiry.transcript.runs.map(({ tool }) => plainKey(tool)));
	for (const tool of logged) {
		if (inquiry.isSettled || ran.has(plainKey(tool))) continue;
		const message = `The reply shows a run of ${show(tool)}, and there was none.`;
		inquiry.report(reasons.finding('claim.imitated-run', message), {
			description: `A run of ${show(tool)}`,
		});
	}
}
