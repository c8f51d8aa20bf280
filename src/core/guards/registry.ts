import type { GuardKind } from './kind';
import { emailGuard } from './email';
import { numberGuard } from './number';
import { pathGuard } from './path';
import { personalDataGuard } from './personal-data';
import { secretsGuard } from './secrets';
import { shellGuard } from './shell';
import { sqlGuard } from './sql';
import { textGuard } from './text';
import { urlGuard } from './url';

/** Every guard kind. The policy schema and the editor's fields are built from this list. */
export const GUARD_KINDS: readonly GuardKind[] = [
	shellGuard,
	sqlGuard,
	pathGuard,
	numberGuard,
	secretsGuard,
	urlGuard,
	emailGuard,
	textGuard,
	personalDataGuard,
];

export function guardKind(name: string): GuardKind {
	const found = GUARD_KINDS.find(({ kind }) => kind === name);
	if (!found) throw new TypeError(`"${name}" is not a kind of guard.`);
	return found;
}
