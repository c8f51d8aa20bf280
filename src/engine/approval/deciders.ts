import { digest } from '../../base/digest';
import { normalize } from '../../base/text';
import type { Approver } from '../../core/record';

/** Who may decide a call. It is sealed with the call, so that it binds a decision made anywhere. */
export interface Deciders {
	/** One for each accepted way of signing in. Absent where the link is enough. */
	proofs?: string[];
	/** The accepted names, in the form that `personKey` gives. Absent for any. */
	names?: string[];
	/** How many different people can sign in. Absent where only a proxy knows. */
	people?: number;
}

/** Someone who asks to decide. */
export interface Person {
	approver: Approver;
	/** `proofOf` what they signed in with. A name alone is not enough: anyone can make a user of that name. */
	proof?: string;
}

export const ANYONE: Deciders = { people: 0 };

/** Stands for a password or a proxy's secret. It is kept only under the store's seal. */
export function proofOf(...secrets: string[]): string {
	return digest(['sign-in', ...secrets]);
}

/** Equal for two spellings of one name. */
export function personKey(name: string): string {
	return normalize(name, 'NFKC').trim().toLowerCase();
}

export function mayDecide({ proofs, names }: Deciders, { approver, proof = '' }: Person): boolean {
	if (!proofs) return true;
	const isNamed = !names || names.includes(personKey(approver.name));
	return approver.authenticated && proofs.includes(proof) && isNamed;
}

/** Why these people can never give so many approvals. Undefined if they can. */
export function whyTooFew({ proofs, people = Infinity }: Deciders, needed: number) {
	if (needed <= 1 || people >= needed) return undefined;
	const lack = proofs
		? `only ${people} can sign in here`
		: 'without authentication nobody can be told from anybody else';
	return `The call needs ${needed} different approvers, and ${lack}. Set Authentication to Reviewer List or Header From a Proxy, with at least ${needed} people.`;
}
