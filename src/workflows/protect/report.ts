import { quote } from '../../base/text';
import type { WorkflowNode } from '../export';
import type { PolicyDraft } from './draft';

/** What `protect` did to one workflow, and what is left for a person to decide. Each is a sentence. */
export interface ProtectReport {
	workflow: string;
	done: string[];
	left: string[];
}

/** What a drafted policy does with the calls of one node. */
export function describeDraft({ hold, permits }: PolicyDraft): string {
	const limit = permits.length > 0 ? `permits only ${permits.join(', and ')}` : 'lets it run';
	return hold ? 'sends each call to review' : limit;
}

export function* leftToDecide(node: WorkflowNode, draft: PolicyDraft): Iterable<string> {
	const name = quote(node.name);
	if (draft.hold)
		yield `Each call of ${name} goes to review, because ${draft.hold}. To let some run, replace the review with a guard.`;
	if (draft.picksRecord)
		yield `${name} runs on whichever record the model picks. Add a guard if not every one may be changed.`;
	if (draft.needsOneItem)
		yield `The gate of ${name} blocks when it gets several items, since an expression reads another item than its own. Use $json or $('Node').item there.`;
}
