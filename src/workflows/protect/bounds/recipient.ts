import { formatAddress } from '../../../core/guards/email/address';
import { readRecipient, splitRecipients } from '../../../core/guards/email/recipients';
import { fill, isChosen } from '../../graph/choices';
import { SAMPLE, unique, type Bounder } from './bound';

/** The domain of an address such as `{{ name }}@example.com`, and the fixed addresses beside it. */
export const boundRecipients: Bounder = (choices) => {
	if (!choices.some(isChosen) || !choices.every(({ isEmail }) => isEmail)) return undefined;
	const entries = choices.flatMap((choice) => splitRecipients(fill(choice, () => SAMPLE)));
	const addresses: string[] = [];
	const domains: string[] = [];
	for (const recipient of entries.map((entry) => readRecipient(entry))) {
		if ('code' in recipient || recipient.domain.includes(SAMPLE)) return undefined;
		if (recipient.local.includes(SAMPLE)) domains.push(recipient.domain);
		else addresses.push(formatAddress(recipient));
	}
	const guard = {
		kind: 'email',
		domains: unique(domains),
		...(addresses.length > 0 && { addresses: unique(addresses) }),
	};
	return { guards: [guard], permits: `mail to ${unique([...domains, ...addresses]).join(', ')}` };
};
