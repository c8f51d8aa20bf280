import type { Role, RoleValue } from '../action';
import type { GuardEntry } from './schema';

const ROLE_BY_KIND = new Map<string, Role>([
	['email', 'recipient'],
	['url', 'url'],
	['sql', 'sql'],
	['shell', 'command'],
	['path', 'path'],
]);

/** The role whose parameters a guard checks. A guard with an `argument` has none. */
export function roleOfGuard({ kind, argument }: Pick<GuardEntry, 'kind' | 'argument'>) {
	return argument === undefined ? ROLE_BY_KIND.get(kind) : undefined;
}

/** The values that a guard of this role checks. A chat or a phone number is no email address. */
export function valuesOfRole(role: Role, values: readonly RoleValue[]): RoleValue[] {
	return values.filter((value) => value.role === role && (role !== 'recipient' || value.isEmail));
}
