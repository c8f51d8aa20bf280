import { z } from 'zod';
import { parseJson } from '../../base/json/parse';
import { isObject } from '../../base/json/value';
import type { NamedClaim } from '../evidence/claims/named';

export interface Opinion {
	verdict: 'allow' | 'block' | 'unsure';
	reasoning: string;
	/** The reply's claims of finished work, if the answer lists them in due form. */
	claims?: NamedClaim[];
}

const VERDICTS = new Map<string, Opinion['verdict']>([
	['allow', 'allow'],
	['block', 'block'],
	['unsure', 'unsure'],
	['review', 'unsure'],
	['abstain', 'unsure'],
]);
const CLAIMS = z.array(
	z.object({
		quote: z.string().trim().min(1),
		verb: z.string(),
		object: z.string().catch(''),
		own: z.boolean(),
	}),
);
const THOUGHTS = /^<(think|thinking)>.*?<\/\1>/is;
const FENCED = /^```(?:json)?(.*)```$/is;

/**
 * Reads an answer that is one JSON object, perhaps fenced or after a think block.
 * An object among prose is not read: the judge may be quoting one that the agent planted.
 */
export function readOpinion(answer: string): Opinion | undefined {
	const text = answer.trim().replace(THOUGHTS, '').trim();
	const parsed = parseJson(FENCED.exec(text)?.[1] ?? text);
	if (!('value' in parsed) || !isObject(parsed.value)) return undefined;
	const { verdict: word, reasoning } = parsed.value;
	if (typeof word !== 'string' || typeof reasoning !== 'string') return undefined;
	const verdict = VERDICTS.get(word.trim().toLowerCase());
	return verdict && { verdict, reasoning, claims: CLAIMS.safeParse(parsed.value.claims).data };
}
