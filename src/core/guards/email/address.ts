import { asciiDomain, isDisputedName } from '../domain';

export interface Address {
	/** With its ASCII letters in lower case. */
	local: string;
	/** In lower-case ASCII. */
	domain: string;
}

const MAX_ADDRESS_LENGTH = 320;
/** Leaves out what routes mail onward (`%`, `!`), or delivers it to a program or a file. */
const LOCAL_PART = /^(?!.*=\?)[\w#$&'*+=?^{}~.\p{L}\p{M}\p{N}-]+$/u;

/** Reads a bare `name@example.com` that every mail program delivers to the same mailbox. */
export function readAddress(text: string): Address | undefined {
	if (text.length > MAX_ADDRESS_LENGTH) return undefined;
	const [local, written, ...extra] = text.split('@');
	if (written === undefined || extra.length > 0 || !LOCAL_PART.test(local)) return undefined;
	const domain = isDisputedName(written) ? undefined : asciiDomain(written);
	// Not toLowerCase, which turns the Kelvin sign into a k.
	return domain
		? { local: local.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()), domain }
		: undefined;
}

export function formatAddress({ local, domain }: Address): string {
	return `${local}@${domain}`;
}
