const MAX_DOMAIN_LENGTH = 254;
const NAME = /^[\w.\u{80}-\u{10ffff}-]+$/u;
/** The old and the new standard for international names lead these to different domains. */
const DISPUTED = /[ßẞς。\p{Default_Ignorable_Code_Point}]/u;

/** A domain in lower-case ASCII without a final dot, or undefined if the text is no domain. */
export function asciiDomain(text: string): string | undefined {
	if (text.length > MAX_DOMAIN_LENGTH || !NAME.test(text)) return undefined;
	const domain = URL.parse(`http://${text}`)?.hostname.replace(/\.$/, '');
	return domain?.split('.').includes('') ? undefined : domain;
}

/** Whether programs differ on which ASCII name an international name stands for. */
export function isDisputedName(text: string): boolean {
	return DISPUTED.test(text) || text.normalize('NFKC') !== text.normalize('NFC');
}

/** Reads `example.com`, or `*.example.com` and `.example.com` for its subdomains, or `*`. */
export function readDomainPattern(text: string): string | undefined {
	if (text === '*') return text;
	const name = text.replace(/^\*?\./, '');
	const domain = asciiDomain(name);
	return domain && name !== text ? `*.${domain}` : domain;
}

/** As `readDomainPattern`, and also `@example.com` and `*@example.com`. */
export function readMailDomain(text: string): string | undefined {
	return readDomainPattern(text.replace(/^\*?@/, ''));
}

/** Compares whole labels. `*.example.com` covers subdomains at any depth, and not the domain. */
export function matchesDomain(pattern: string, domain: string): boolean {
	return pattern.startsWith('*') ? domain.endsWith(pattern.slice(1)) : pattern === domain;
}
