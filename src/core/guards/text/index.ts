import { z } from 'zod';
import type { Finding } from '../../../base/finding';
import { quote } from '../../../base/text';
import { listField, numberField } from '../fields';
import { defineGuard } from '../kind';
import { asItLooks } from '../texts';
import { reasons } from './reasons';

// Read as a pattern, `/secret/i` would look for the slashes, and so quietly deny nothing.
const JAVASCRIPT_LITERAL = /^\/.+\/(?:i|g|gi|ig)$|^\/\^.*\/$|^\/.*\$\/$/;

const pattern = z
	.string()
	.min(1)
	.refine((typed) => !JAVASCRIPT_LITERAL.test(typed), {
		message:
			'Write the pattern without the slashes around it, and start it with (?i) to ignore case. For a slash that is meant, write [/].',
	});

export const textGuard = defineGuard({
	kind: 'text',
	label: 'Text',
	description: 'Limit a text to listed values, patterns or a length',
	accepts: 'text',
	unitsPerCharacter: 0.05,
	exampleArgument: 'subject',
	fields: {
		oneOf: listField(
			{
				label: 'Allowed Values',
				description: 'The text must be exactly one of these. One per line.',
				placeholder: 'e.g. open',
			},
			'line',
			z.string(),
		),
		allow: listField(
			{
				label: 'Allowed Patterns',
				description: 'The whole text must match one of these regular expressions. One per line.',
				placeholder: 'e.g. ORD-\\d{6}',
			},
			'line',
			pattern,
		),
		deny: listField(
			{
				label: 'Denied Patterns',
				description:
					'No part of the text may match one of these regular expressions. One per line.',
				placeholder: 'e.g. (?i)confidential',
			},
			'line',
			pattern,
		),
		maxLength: numberField(
			{ label: 'Maximum Length', description: 'In characters', placeholder: 'e.g. 200' },
			z.number().int().nonnegative(),
		),
	},
	async load({ oneOf, allow, deny, maxLength = Infinity }) {
		const spellings = oneOf?.flatMap((one) => [one, one.normalize('NFC'), one.normalize('NFD')]);
		const listed = spellings && new Set(spellings);
		const checkPatterns = allow || deny ? await loadPatterns(allow, deny) : undefined;
		return (text) => {
			const findings: Finding[] = [];
			if (text.length > maxLength && countCharacters(text) > maxLength) {
				const message = `The text has ${countCharacters(text)} characters, and the limit is ${maxLength}.`;
				findings.push(reasons.finding('text.too-long', message));
			}
			if (listed && !listed.has(text)) {
				const message = `${quote(text)} is not one of the allowed values. To permit it, add it to oneOf.`;
				findings.push(reasons.finding('text.not-listed', message));
			}
			checkPatterns?.(text, findings);
			return findings;
		};
	},
});

async function loadPatterns(allow: string[] | undefined, deny: string[] = []) {
	const { compileAllow, compileDeny } = await import('./patterns');
	const allowed = allow?.map(compileAllow);
	const denied = deny.map(compileDeny);
	return (text: string, findings: Finding[]) => {
		if (allowed && !allowed.some((matches) => matches(text))) {
			const message = `${quote(text)} matches no allowed pattern. A pattern must match the whole text.`;
			findings.push(reasons.finding('text.not-allowed', message));
		}
		const texts = denied.length > 0 ? [...new Set([text, asItLooks(text)])] : [];
		denied.forEach((matches, index) => {
			if (!texts.some(matches)) return;
			// The match is not shown, because what is denied is often confidential.
			const message = `The text matches the denied pattern ${quote(deny[index])}.`;
			findings.push(reasons.finding('text.denied', message));
		});
	};
}

/** In code points, as JSON Schema counts them. */
function countCharacters(text: string): number {
	let count = 0;
	for (let at = 0; at < text.length; at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1) count++;
	return count;
}
