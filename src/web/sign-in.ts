import type { IncomingMessage } from 'node:http';
import { personKey, proofOf, type Deciders, type Person } from '../engine/approval/deciders';
import { isSameSecret } from '../engine/approval/tokens';

type Request = Pick<IncomingMessage, 'headersDistinct'>;
export type SignInFailure = 'noPassword' | 'notProxied' | 'notApprover';

/** How people sign in at a node or a console. */
export interface SignIn {
	deciders: Deciders;
	/** Nobody gets in without a secret, even if they can reach n8n directly. */
	isStrict: boolean;
	/** Who is proven to be asking. Undefined where the node demands no proof. */
	identify(request: Request): Person | SignInFailure | undefined;
}

export interface Login {
	name: string;
	password: string;
}

export function byPassword(logins: Login[]): SignIn {
	const proofs = logins.map(({ name, password }) => proofOf(personKey(name), password));
	return {
		deciders: { proofs, people: logins.length },
		isStrict: true,
		identify(request) {
			const [, encoded = ''] = /^basic +(\S+)$/i.exec(headerOf(request, 'authorization')) ?? [];
			const [user, ...rest] = Buffer.from(encoded, 'base64').toString().split(':');
			const given = [personKey(user), ...rest].join(':');
			const fits = logins.map((one) =>
				isSameSecret(given, `${personKey(one.name)}:${one.password}`),
			);
			const at = fits.indexOf(true);
			if (at < 0) return 'noPassword';
			return { approver: { name: logins[at].name, authenticated: true }, proof: proofs[at] };
		},
	};
}

/** Empty unless it came exactly once: a proxy that adds to the visitor's header proves nothing. */
export function headerOf({ headersDistinct }: Request, name: string): string {
	const values = headersDistinct[name.trim().toLowerCase()];
	// Node reads headers as Latin-1, and proxies write names in UTF-8.
	return values?.length === 1 ? Buffer.from(values[0], 'latin1').toString().trim() : '';
}

/** Whether the browser says that another site has made this request. */
export function isFromElsewhere(request: Request): boolean {
	return ['cross-site', 'same-site'].includes(headerOf(request, 'sec-fetch-site'));
}
