import { formatAddress, readAddress, type Address } from './address';

const NAMED = /^([^<>]*)<([^<>]+)>$/;
const COMMENTED = /^([^\s()]+) ?(\([^()]*\))$/;
const WORD = /[^\s"'()[\],;]+/g;
/** An `@` with no domain after it, as in "Dana @ Sales". */
const LONE_AT = /@(?!\s*(?:\[|[^\s"]*[.。．｡][\p{L}\p{N}]))/gu;

/**
 * Takes out of a recipient's name what looks like an address but can send the mail nowhere else:
 * the address itself, another permitted one, an `@` that stands for "at", and square brackets.
 */
export function withPlainName(entry: string, isPermitted: (address: Address) => boolean): string {
	const named = NAMED.exec(entry);
	const [name, written] = named?.slice(1) ?? COMMENTED.exec(entry)?.slice(1).reverse() ?? [];
	const address = written === undefined ? undefined : readAddress(written.trim());
	if (name === undefined || !address) return entry;

	// Some mail nodes split at every comma, which makes a recipient of each piece.
	const staysWhole = !/[,;]/.test(name);
	const isHarmless = (other?: Address) =>
		other !== undefined &&
		(formatAddress(other) === formatAddress(address) ||
			(staysWhole && other.domain.includes('.') && isPermitted(other) && isPermitted(address)));
	const isOneQuote = staysWhole && /^"[^"\\]*" *$/.test(name);
	const plain = name
		.replace(WORD, (word) => (isHarmless(readAddress(word)) ? 'name' : word))
		.replace(LONE_AT, (at, index: number, text: string) =>
			isOneQuote || /^$|[\s"(]/.test(text.charAt(index - 1)) ? 'at' : at,
		)
		.replace(/(?<!\\)[[\]]/g, ' ');
	return named ? `${plain}<${written}>` : `${written} ${plain}`;
}
