import { quote } from '../base/text';
import { responseModeOf } from '../catalogue/traits';
import type { SavedNode } from '../catalogue/types';

/** The two ways in which Protect Tools holds a call for review. */
export type HoldingWay = 'answerNow' | 'wait';

export interface Holding {
	/** Undefined if neither way can work. */
	way?: HoldingWay;
	/** Why the chosen way cannot work, and what to choose. */
	advice?: string;
}

/** These end the response as soon as the execution waits. */
const ANSWERS_ONCE = ['lastNode', 'streaming'];

/**
 * The way that leaves the trigger's caller with the agent's reply: the chosen one, if it does.
 * @param canWait Whether n8n's engine runs the agent's tools. Nothing else can resume one.
 */
export function holdingFor(chosen: unknown, triggers: SavedNode[], canWait: boolean): Holding {
	const once = triggers.find((node) => ANSWERS_ONCE.includes(responseModeOf(node) ?? ''));
	const byNodes = triggers.find((node) => responseModeOf(node) === 'responseNodes');

	if (byNodes && (chosen !== 'wait' || !canWait)) {
		const cause = `Answer Now cannot work while ${quote(byNodes.name)} uses response nodes, since that chat takes no message until the execution ends.`;
		const otherMode = 'its Response Mode to When Last Node Finishes or Streaming';
		return canWait
			? { way: 'wait', advice: `${cause} Calls wait instead. Choose Wait, or set ${otherMode}.` }
			: { advice: `${cause} Set ${otherMode}, or choose Wait under AI Agent 3.` };
	}
	if (chosen !== 'wait') return { way: 'answerNow' };
	const instead = 'The agent answers at once instead. Choose Answer Now';
	if (!canWait) {
		const advice = `Wait needs version 3 of the agent, and of each sub-agent on the way. ${instead}, or add the agent anew.`;
		return { way: 'answerNow', advice };
	}
	if (!once) return { way: 'wait' };
	const advice = `Wait cannot work in the Response Mode of ${quote(once.name)}, which ends the response when the execution waits. ${instead}, or have a response node send the reply.`;
	return { way: 'answerNow', advice };
}
