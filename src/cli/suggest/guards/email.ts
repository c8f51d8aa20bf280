import { readRecipient, splitRecipients } from '../../../core/guards/email/recipients';
import type { Learner } from './learner';

const LONGEST_LIST = 5000;

export const emailLearner: Learner = {
	capacity: 10,
	read(text) {
		if (!text.includes('@') || text.length > LONGEST_LIST) return undefined;
		const domains: string[] = [];
		for (const entry of splitRecipients(text)) {
			const recipient = readRecipient(entry);
			if ('code' in recipient || !recipient.domain.includes('.')) return undefined;
			domains.push(recipient.domain);
		}
		return domains;
	},
	async draft(facts, note) {
		if (facts.overflowed) note('It named many domains, so the draft permits any address.');
		return { kind: 'email', ...(!facts.overflowed && { domains: facts.values }) };
	},
};
