import type { AuditRecord } from '../record';

/** What became of the call, in a word or a few. */
export function fateOf({ kind, verdict, wouldBe, outcome }: AuditRecord): string {
	if (kind === 'outcome') return outcome?.status ?? kind;
	if (kind === 'approval') return verdict === 'allow' ? 'approved' : 'not approved';
	return wouldBe && wouldBe !== verdict ? `would ${wouldBe}` : (verdict ?? kind);
}

export function approverOf({ approver }: AuditRecord): string | undefined {
	return (
		approver && `${approver.name} (${approver.authenticated ? 'authenticated' : 'self-declared'})`
	);
}

export function codesOf({ reasons = [] }: AuditRecord): string {
	return [...new Set(reasons.map(({ code }) => code))].join(' ');
}

/** Text as it is, and any other value as JSON. */
export function asText(value: unknown, indent = 0): string {
	return typeof value === 'string' ? value : (JSON.stringify(value, null, indent) ?? '');
}
