import type { ICredentialDataDecryptedObject } from 'n8n-workflow';
import { quote } from '../../../src/base/text';
import { personKey } from '../../../src/engine/approval/deciders';
import type { Login } from '../../../src/web/sign-in';

export const REVIEWERS_CREDENTIAL = 'agentGatesReviewersApi';

/** The people of a Reviewers credential. Throws unless each can be told from all the others. */
export function reviewersIn({ reviewers }: ICredentialDataDecryptedObject): Login[] {
	const rows: Array<Partial<Login>> = Object(reviewers).reviewer ?? [];
	const logins = rows
		.map(({ name = '', password = '' }) => ({
			name: String(name).trim(),
			password: String(password),
		}))
		.filter(({ name, password }) => name || password);
	if (logins.length === 0) throw new Error('The Reviewers credential is empty. Add a reviewer.');

	for (const [index, { name, password }] of logins.entries()) {
		const earlier = logins.slice(0, index);
		const fault = (what: string) => new Error(`Reviewer ${index + 1}, ${quote(name)}, ${what}.`);
		if (!name || !password) throw fault('needs a name and a password');
		if (name.includes(':')) throw fault('has a colon in the name, which a browser cannot send');
		if (earlier.some((one) => personKey(one.name) === personKey(name))) {
			throw fault('is listed twice. Remove one');
		}
		if (earlier.some((one) => one.password === password)) {
			throw fault("has another reviewer's password. Give each their own");
		}
	}
	return logins;
}
