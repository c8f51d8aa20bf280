import type { Finding } from '../../base/finding';
import type { Guard } from './compile';
import { roleOfGuard, valuesOfRole } from './roles';
import type { GuardEntry } from './schema';

export const ANY_OF = 'anyOf';

/** The guards that check a value: each one itself or, for an `anyOf`, those that it holds. */
export function plainGuards(guards: readonly GuardEntry[]): readonly GuardEntry[] {
	// `flatMap` is slow, and this runs for every call.
	return guards.some((guard) => guard.guards)
		? guards.flatMap((guard) => guard.guards ?? guard)
		: guards;
}

/** Passes if one alternative does. Otherwise it gives the findings of all, with the mildest verdict. */
export async function compileAnyOf(
	{ guards = [], onFail }: GuardEntry,
	compile: (entry: GuardEntry) => Promise<Guard>,
): Promise<Guard> {
	const alternatives = await Promise.all(
		guards.map(async (entry) => ({
			role: entry.optional ? undefined : roleOfGuard(entry),
			guard: await compile(onFail === 'review' ? { ...entry, onFail } : entry),
		})),
	);
	return (args, host, findings, scope) => {
		const failures: Finding[][] = [];
		for (const { role, guard } of alternatives) {
			// One that has nothing to check has not passed.
			if (role && valuesOfRole(role, scope.roles).length === 0) continue;
			const found: Finding[] = [];
			guard(args, host, found, scope);
			if (found.length === 0) return;
			failures.push(found);
		}
		const mayReview = failures.some((found) => found.every(({ verdict }) => verdict === 'review'));
		for (const finding of failures.flat()) {
			findings.push(mayReview && !finding.firm ? { ...finding, verdict: 'review' } : finding);
		}
	};
}
