import { clip, quote } from '../../../src/base/text';
import { ANYONE, personKey, proofOf } from '../../../src/engine/approval/deciders';
import { MAX_NAME_LENGTH } from '../../../src/engine/approval/form';
import { isSameSecret } from '../../../src/engine/approval/tokens';
import { byPassword, headerOf, type SignIn } from '../../../src/web/sign-in';
import type { StoreContext } from '../store';
import { REVIEWERS_CREDENTIAL, reviewersIn } from './reviewers';
import { nodeOf } from '../node';

/** Headers that prove who someone is, and so must not be shown or recorded as their name. */
const CREDENTIAL_HEADER =
	/cookie|authorization|token|secret|passw|credential|assertion|signature|session|jwt|api-?key|oidc-data/i;

/** Reads a node's `signInProperties`. Rejects with a message that names the fault and the fix. */
export async function signInFor(context: StoreContext): Promise<SignIn> {
	const { authentication } = nodeOf(context).parameters;
	if (authentication === 'none') {
		return { deciders: ANYONE, isStrict: false, identify: () => undefined };
	}
	if (authentication === 'proxyHeader') return await byProxy(context);
	if (authentication === 'reviewerList') {
		return byPassword(reviewersIn(await context.getCredentials(REVIEWERS_CREDENTIAL)));
	}
	if (authentication !== 'basicAuth') {
		throw new Error(`Authentication is ${quote(authentication)}. Choose one from the list.`);
	}
	const { user, password } = await context.getCredentials('httpBasicAuth');
	if (!user || !password) throw new Error('The Approver credential needs a user and a password.');
	return byPassword([{ name: String(user), password: String(password) }]);
}

async function byProxy(context: StoreContext): Promise<SignIn> {
	const { nameHeader, approvers = '', proxySendsSecret } = nodeOf(context).parameters;
	const header = String(nameHeader).trim();
	if (CREDENTIAL_HEADER.test(header)) throw carriesCredential(header);
	const secret = proxySendsSecret ? await proxySecret(context, header) : undefined;
	const proof = proofOf('proxy', header.toLowerCase(), secret?.value ?? '');
	const names = [
		...new Set(
			String(approvers)
				.split(/[,;\n]/)
				.map(personKey),
		),
	].filter(Boolean);
	return {
		deciders: { proofs: [proof], ...(names.length > 0 && { names, people: names.length }) },
		isStrict: !!secret,
		identify(request) {
			const name = clip(headerOf(request, header), MAX_NAME_LENGTH);
			const isProxied = !secret || isSameSecret(headerOf(request, secret.name), secret.value);
			if (!name || !isProxied) return 'notProxied';
			if (names.length > 0 && !names.includes(personKey(name))) return 'notApprover';
			return { approver: { name, authenticated: true }, proof };
		},
	};
}

async function proxySecret(context: StoreContext, nameHeader: string) {
	const { name, value } = await context.getCredentials('httpHeaderAuth');
	if (!name || !value) throw new Error("The Proxy's Secret credential needs a name and a value.");
	if (String(name).trim().toLowerCase() === nameHeader.toLowerCase()) {
		throw carriesCredential(nameHeader);
	}
	return { name: String(name), value: String(value) };
}

function carriesCredential(header: string): Error {
	return new Error(
		`The header ${quote(header)} carries a credential, not a name. Set Header With the Name to the one in which the proxy names the person, such as X-Forwarded-User.`,
	);
}
