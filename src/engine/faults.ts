import type { Finding } from '../base/finding';
import { messageOf } from '../base/text';
import { StoreError } from '../store/error';
import { reasons } from './reasons';

/** The finding for an error in a check, a parameter or the store. */
export function faultOf(error: unknown): Finding {
	return error instanceof StoreError
		? storeFault(error)
		: reasons.finding('gate.error', `The gate failed: ${messageOf(error)}`);
}

/** The finding for a decision that could not be recorded, whatever the cause. */
export function storeFault(error: unknown): Finding {
	return reasons.finding('store.unavailable', messageOf(error));
}
