import { assessCounterPosition } from '../../core/counter-position';
import { noCallFindings, type Gate } from './gate';

export const requireCounterPosition: Gate = {
	name: 'requireCounterPosition',
	assessCall: (proposal, { seen }) => ({
		...assessCounterPosition(proposal, seen),
		call: proposal.call,
	}),
	assessReply: (_reply, context) => ({ findings: noCallFindings(context), checks: [] }),
};
