import { assessCallEvidence, assessReplyEvidence } from '../../core/evidence';
import { decodeCall } from '../../core/tool-call/decode';
import type { Gate } from './gate';

export const evidenceGate: Gate = {
	name: 'evidenceGate',
	assessCall(proposal, { policy, now, evidence }) {
		const call = decodeCall(proposal.call, policy);
		return { ...assessCallEvidence({ ...proposal, call }, { policy, now, ...evidence() }), call };
	},
	assessReply: (reply, { policy, now, evidence }) =>
		assessReplyEvidence(reply, { policy, now, ...evidence() }),
};
