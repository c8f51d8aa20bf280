import { clip } from '../../base/text';
import type { AuditRecord, Cause } from '../record';

const MAX_NAME_LENGTH = 200;
const MAX_WORDS = 100;
const WORD = /[\p{L}\p{M}\p{N}]{1,64}/gu;

/** What many records have in common, and what they are counted and found by. */
export interface Sort extends Pick<AuditRecord, 'workflow' | 'kind' | 'verdict' | 'wouldBe'> {
	tool?: string;
	outcome?: NonNullable<AuditRecord['outcome']>['status'];
	/** The reasons of a decision. For an approval, also those that its call was held for. */
	causes: Array<Cause & { logOnly?: true; held?: true }>;
}

export function sortOf(record: AuditRecord): Sort {
	const { workflow, call, kind, verdict, wouldBe, outcome, reasons = [], heldFor = [] } = record;
	const all = [
		...reasons.map(({ code, rule, logOnly }) => ({ code, rule, logOnly })),
		...heldFor.map(({ code, rule }) => ({ code, rule, held: true as const })),
	];
	const causes = [...new Map(all.map((cause) => [JSON.stringify(cause), cause])).values()];
	const tool = call && toolKey(call.name);
	return { workflow, tool, kind, verdict, wouldBe, outcome: outcome?.status, causes };
}

/** A model can invent a name of any length. */
export function toolKey(name: string): string {
	return clip(name, MAX_NAME_LENGTH);
}

export function searchWords(text: string): string[] {
	return text.toLowerCase().match(WORD) ?? [];
}

/** The first words of a record's call, people and remarks, by which a search finds it. */
export function wordsOfRecord(record: AuditRecord): Set<string> {
	const { call, approver, comment, premise, reply } = record;
	const words = new Set<string>();
	const open: unknown[] = [call?.name, approver?.name, call?.args, comment, premise, reply];
	// Shallow values first, so that a long text or list does not crowd out an order's number.
	for (let at = 0; at < open.length && words.size < MAX_WORDS; at++) {
		const value = open[at];
		if (typeof value === 'object' && value) open.push(...Object.values(value).slice(0, MAX_WORDS));
		else if (typeof value === 'string' || typeof value === 'number') {
			const own = searchWords(`${value}`.slice(0, 1000)).slice(0, MAX_WORDS / 4);
			for (const word of own) words.add(word);
		}
	}
	return words;
}
