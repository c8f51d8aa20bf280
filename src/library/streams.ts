import { messageOf } from '../base/text';
import type { DecidedCall } from './session';

/** At least this many of a stream's last parts are kept as its result. */
const MAX_PARTS = 10_000;

export function isAsyncGenerator(value: unknown): value is AsyncGenerator<unknown> {
	return Object(value)[Symbol.toStringTag] === 'AsyncGenerator';
}

/** Passes the parts on as they come. Together they are the run's result, once the stream ends. */
export async function* recorded(
	stream: AsyncGenerator<unknown>,
	{ finish }: DecidedCall,
): AsyncGenerator<unknown, unknown, unknown> {
	let parts: unknown[] = [];
	let failure: string | undefined;
	try {
		try {
			for (let next = await stream.next(); ; ) {
				if (next.done) return next.value as unknown;
				if (parts.push(next.value) > 2 * MAX_PARTS) parts = parts.slice(MAX_PARTS);
				next = await stream.next(yield next.value);
			}
		} finally {
			// A stream that is left early cleans up here, and may fail at that.
			await stream.return(undefined);
		}
	} catch (error) {
		failure = messageOf(error);
		throw error;
	} finally {
		// Text comes in pieces that may cut through a value.
		const whole = parts.every((part) => typeof part === 'string') ? parts.join('') : parts;
		await finish(failure ?? whole, failure !== undefined);
	}
}

/** Lets the promise of a stream be iterated as it is, which is how agent frameworks tell a stream. */
export function iterable<Stream>(promise: Promise<Stream>): Promise<Stream> {
	return Object.assign(promise, {
		async *[Symbol.asyncIterator]() {
			return (yield* (await promise) as AsyncGenerator<unknown>) as unknown;
		},
	});
}
