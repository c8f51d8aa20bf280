import type { GuardKind } from './kind';
import { numberGuard } from './number';
import { pathGuard } from './path';
import { secretsGuard } from './secrets';

/** Every guard kind. The policy schema and the editor's fields are built from this list. */
export const GUARD_KINDS: readonly GuardKind[] = [pathGuard, numberGuard, secretsGuard];

export function guardKind(name: string): GuardKind {
	const found = GUARD_KINDS.find(({ kind }) => kind === name);
	if (!found) throw new TypeError(`"${name}" is not a kind of guard.`);
	return found;
}
