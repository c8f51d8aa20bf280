import { readProposals } from '../../../src/core/proposal';

/** Each reading as its call without the id, its reason code, or what the reply says. */
export const readingsOf = (item) =>
	readProposals(item).map((reading) => {
		if (reading.kind === 'reply') return { reply: reading.output };
		if (reading.kind === 'unreadable') return reading.finding.code;
		const { name, args } = reading.proposal.call;
		return { name, args };
	});

/** A message as LangChain's `toJSON` writes it. */
export const serialised = (kind, kwargs) => ({
	lc: 1,
	type: 'constructor',
	id: ['langchain_core', 'messages', kind],
	kwargs,
});
