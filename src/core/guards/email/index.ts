import { z } from 'zod';
import type { Finding } from '../../../base/finding';
import { quote } from '../../../base/text';
import { matchesDomain, readMailDomain } from '../domain';
import { listField, numberField } from '../fields';
import { defineGuard } from '../kind';
import { formatAddress, readAddress, type Address } from './address';
import { reasons } from './reasons';

/** Whatever the policy says. Mail services accept no more in one message. */
const MOST_RECIPIENTS = 1000;
/** Of all recipients together, because names are slow to parse. */
const MOST_CHARACTERS = 64_000;
const MAX_FINDINGS = 20;

const domain = z
	.string()
	.trim()
	.refine((entry) => readMailDomain(entry) !== undefined, {
		message:
			'This is not a domain. Write one per entry, like example.com or *.example.com. A whole address goes in addresses.',
	});

const address = z
	.string()
	.trim()
	.refine((entry) => !entry.includes('*') && readAddress(entry) !== undefined, {
		message:
			'This is not an address. Write one per entry, like ada@example.com. A whole domain goes in domains.',
	});

export const emailGuard = defineGuard({
	kind: 'email',
	label: 'Email Recipients',
	description: 'Limit recipients to listed domains and addresses',
	accepts: 'texts',
	unitsPerCharacter: 0.3,
	exampleArgument: 'to',
	fields: {
		domains: listField(
			{
				label: 'Allowed Domains',
				description: 'Use *.example.com for subdomains',
				placeholder: 'e.g. example.com',
			},
			'comma',
			domain,
		),
		addresses: listField(
			{
				label: 'Allowed Addresses',
				description: 'Recipients who are permitted whatever their domain',
				placeholder: 'e.g. ada@example.org',
			},
			'comma',
			address,
		),
		maxRecipients: numberField(
			{
				label: 'Maximum Recipients',
				description: 'How many recipients this argument may hold',
				placeholder: 'e.g. 10',
			},
			z.number().int().nonnegative().max(MOST_RECIPIENTS),
		),
	},
	async load({ domains, addresses, maxRecipients = MOST_RECIPIENTS, optional }) {
		const { readRecipient, splitRecipients } = await import('./recipients');
		const isPermitted = allowlist(domains, addresses);

		return (value) => {
			const entries = [value].flat().flatMap(splitRecipients);
			if (entries.length === 0 && !optional) {
				const message = 'There is no recipient. If that is fine, mark the guard as optional.';
				return [reasons.finding('email.invalid', message)];
			}
			const findings: Finding[] = [];
			if (entries.length > maxRecipients) {
				const message = `There are ${entries.length} recipients, and the limit is ${maxRecipients}.`;
				// A reviewer cannot approve what was not read.
				const firm = entries.length > MOST_RECIPIENTS;
				findings.push(reasons.finding('email.too-many', message, { firm }));
				if (firm) return findings;
			}
			if (entries.join('').length > MOST_CHARACTERS) {
				const message = `The recipients take over ${MOST_CHARACTERS} characters, which is too many to read.`;
				return [reasons.finding('email.too-many', message, { firm: true })];
			}
			for (const recipient of entries.map((entry) => readRecipient(entry, isPermitted))) {
				if ('code' in recipient) findings.push(recipient);
				else if (!isPermitted(recipient)) {
					const message = `${quote(formatAddress(recipient))} is not a permitted recipient. To permit it, add it to domains or addresses.`;
					findings.push(reasons.finding('email.recipient', message));
				}
			}
			return findings.sort((a, b) => Number(!a.firm) - Number(!b.firm)).slice(0, MAX_FINDINGS);
		};
	},
});

function allowlist(domains?: string[], addresses?: string[]): (recipient: Address) => boolean {
	if (!domains && !addresses) return () => true;
	const patterns = domains?.flatMap((entry) => readMailDomain(entry) ?? []) ?? [];
	const listed = new Set(
		addresses?.flatMap((entry) => readAddress(entry) ?? []).map(formatAddress),
	);
	return (recipient) =>
		listed.has(formatAddress(recipient)) ||
		patterns.some((pattern) => matchesDomain(pattern, recipient.domain));
}
