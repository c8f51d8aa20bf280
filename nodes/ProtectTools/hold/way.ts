import { quote } from '../../../src/base/text';
import type { SavedNode } from '../../../src/catalogue/types';
import { holdingFor, type Holding } from '../../../src/workflows/holding';
import { engineData, workflowGraph } from '../../shared/engine';
import { messengersOf, waitsForPerson } from '../../shared/evidence/node-kinds';
import { currentRun, type LoopContext } from '../requester';
import { nodeOf } from '../../shared/node';

/** How version 2 would hold a call here. Without a way, the advice says why nobody can be asked. */
export function holdingHere(context: LoopContext): Holding {
	const { name, parameters } = nodeOf(context);
	if (parameters.tellReviewer !== 'trigger') {
		const messengers = messengersOf(context, name);
		const waiting = messengers.find(waitsForPerson);
		if (messengers.length === 0) {
			const advice = `Nobody would hear of the call. Connect a message tool to the Reviewer input of ${quote(name)}, or set Tell the Reviewer By to Agent Gates Trigger.`;
			return { advice };
		}
		if (waiting) {
			const advice = `${quote(waiting.name)} would wait for an answer of its own. Have it only send a message, since the link leads to the decision.`;
			return { advice };
		}
	}
	const { runData } = engineData(context).resultData;
	const ran = Object.values(workflowGraph(context).nodes).filter((node) => runData[node.name]);
	const isRunByEngine = currentRun(context).node.name === name;
	return holdingFor(parameters.onReview, ran as SavedNode[], isRunByEngine);
}
