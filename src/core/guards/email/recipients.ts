import { parseOneAddress } from 'email-addresses';
import type { Finding } from '../../../base/finding';
import { quote } from '../../../base/text';
import { spend } from '../../../base/work';
import { readAddress, type Address } from './address';
import { withPlainName } from './display-name';
import { reasons } from './reasons';

/** The parser is slow, and slower still on comments, so it is given little. */
const MAX_ENTRY_LENGTH = 500;
const UNITS_PER_CHARACTER = 20;
const NESTED_COMMENT = /\([^)]*\(/;
const MAX_COMMENTS = 3;

/** Splits at commas and semicolons outside quotes, and drops empty entries. */
export function splitRecipients(text: string): string[] {
	const entries: string[] = [];
	let [start, isQuoted] = [0, false];
	for (let at = 0; at < text.length; at++) {
		if (text[at] === '"') isQuoted = !isQuoted;
		else if (isQuoted && text[at] === '\\') at++;
		else if (!isQuoted && (text[at] === ',' || text[at] === ';')) {
			entries.push(text.slice(start, at));
			start = at + 1;
		}
	}
	entries.push(text.slice(start));
	return entries.filter((entry) => !/^ *$/.test(entry));
}

/** Reads `ada@example.com` or `"Lovelace, Ada" <ada@example.com>`. */
export function readRecipient(
	written: string,
	isPermitted: (address: Address) => boolean = () => false,
): Address | Finding {
	if (/(?!\t)[\p{Cc}\p{Zl}\p{Zp}]/u.test(written)) {
		return ambiguous(written, 'it holds a line break or a control character');
	}
	const entry = written.trim();
	const bare = readAddress(entry);
	if (bare) return bare;

	const isParsable =
		entry.length <= MAX_ENTRY_LENGTH &&
		entry.split('(').length <= MAX_COMMENTS + 1 &&
		!NESTED_COMMENT.test(entry);
	const input = isParsable ? withPlainName(entry, isPermitted) : '';
	spend(input.length * UNITS_PER_CHARACTER);
	const mailbox = parseOneAddress({ input, rfc6532: true });
	if (mailbox?.type !== 'mailbox') {
		const message = `${quote(entry)} is not an email address. Write it like Ada <ada@example.com>, with quotes around a name that holds a comma.`;
		return reasons.finding('email.invalid', message);
	}
	const address = readAddress(mailbox.address);
	const around = input.split(mailbox.address);
	if (!address || around.length === 1) {
		return ambiguous(entry, 'it is quoted, routed or spelled in an unusual way');
	}
	// Some mail nodes split at every comma, and some take the first address that they see.
	if (around.length > 2 || around.some((part) => part.includes('@'))) {
		return ambiguous(entry, 'its name or comment holds a second address');
	}
	return address;
}

function ambiguous(entry: string, doubt: string): Finding {
	const message = `Mail programs differ on who ${quote(entry)} is: ${doubt}.`;
	return reasons.finding('email.ambiguous', message);
}
