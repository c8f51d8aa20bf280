import { isOurPolicy } from '../parts/frame';

const TIMEOUT_MS = 5000;
/** n8n's own answer for an execution that is running or has ended. */
const NOT_WAITING = 409;

/**
 * Visits a review link, at which n8n resumes the execution if all its calls are decided. It needs
 * no sign-in, so even a refusal by the review page will do. Rejects if something else answered.
 */
export async function wake(link: string): Promise<void> {
	const signal = AbortSignal.timeout(TIMEOUT_MS);
	const { status, headers, body } = await fetch(link, { redirect: 'manual', signal });
	await body?.cancel();
	if (status === NOT_WAITING || isOurPolicy(headers.get('content-security-policy'))) return;
	throw new Error(`Its review link answered ${status}, and not with the review page.`);
}
