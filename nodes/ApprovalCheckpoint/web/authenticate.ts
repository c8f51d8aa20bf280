import type { IWebhookFunctions } from 'n8n-workflow';
import { MAX_NAME_LENGTH } from '../../../src/engine/approval/form';
import { isSameSecret } from '../../../src/engine/approval/tokens';
import { clip, quote } from '../../../src/base/text';
import { REFUSALS, type PageReply } from './refusals';

/** Headers that prove who someone is, and so must not be shown or recorded as their name. */
const CREDENTIAL_HEADER =
	/cookie|authorization|token|secret|passw|credential|assertion|signature|session|jwt|api-?key|oidc-data/i;

/** Who is proven to be asking: a name, nobody where the node demands none, or a refusal. */
export async function authenticate(
	context: IWebhookFunctions,
): Promise<string | undefined | PageReply> {
	const { authentication } = context.getNode().parameters;
	if (authentication === 'none') return undefined;
	if (authentication === 'basicAuth') return await byPassword(context);
	if (authentication === 'proxyHeader') return await byProxy(context);
	throw new Error(`Authentication is ${quote(authentication)}. Choose one from the list.`);
}

async function byPassword(context: IWebhookFunctions): Promise<string | PageReply> {
	const { user, password } = await context.getCredentials('httpBasicAuth');
	if (!user || !password) throw new Error('The Approver credential needs a user and a password.');
	const [, encoded = ''] = /^basic +(\S+)$/i.exec(headerOf(context, 'authorization')) ?? [];
	const given = Buffer.from(encoded, 'base64').toString();
	return isSameSecret(given, `${user}:${password}`) ? String(user) : REFUSALS.noPassword;
}

async function byProxy(context: IWebhookFunctions): Promise<string | PageReply> {
	const { nameHeader, approvers = '', proxySendsSecret } = context.getNode().parameters;
	const header = String(nameHeader).trim();
	if (CREDENTIAL_HEADER.test(header)) throw carriesCredential(header);
	if (proxySendsSecret) {
		const { name, value } = await context.getCredentials('httpHeaderAuth');
		if (!name || !value) throw new Error("The Proxy's Secret credential needs a name and a value.");
		if (String(name).trim().toLowerCase() === header.toLowerCase()) throw carriesCredential(header);
		if (!isSameSecret(headerOf(context, String(name)), String(value))) return REFUSALS.notProxied;
	}
	const name = headerOf(context, header);
	if (!name) return REFUSALS.notProxied;
	const listed = String(approvers)
		.split(/[,;\n]/)
		.map((one) => one.trim().toLowerCase())
		.filter(Boolean);
	const permitted = listed.length === 0 || listed.includes(name.toLowerCase());
	return permitted ? clip(name, MAX_NAME_LENGTH) : REFUSALS.notApprover;
}

function carriesCredential(header: string): Error {
	return new Error(
		`The header ${quote(header)} carries a credential, not a name. Set Header With the Name to the one in which the proxy names the person, such as X-Forwarded-User.`,
	);
}

/** Empty unless it came exactly once: a proxy that adds to the visitor's header proves nothing. */
export function headerOf(context: IWebhookFunctions, name: string): string {
	const values = context.getRequestObject().headersDistinct[name.trim().toLowerCase()];
	// Node reads headers as Latin-1, and proxies write names in UTF-8.
	return values?.length === 1 ? Buffer.from(values[0], 'latin1').toString().trim() : '';
}
