import { readFileSync } from 'node:fs';
import path from 'node:path';

const page = readFileSync(path.join(__dirname, '../../../docs/rules.md'), 'utf8');

/** The policies of docs/rules.md, in their order there. */
export const SAMPLES = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, json]) =>
	JSON.parse(json),
);

export const [WITHIN_PAID, DISCOUNTS, RECENT, FRIDAY, KNOWN_RECIPIENTS, PERSONAL_DATA, QUANTITY] =
	SAMPLES;
