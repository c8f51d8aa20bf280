import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage, RequestId, Result } from '@modelcontextprotocol/sdk/types.js';
import { newId } from '../../base/id';

export type RpcAnswer = { result: Result } | { error: { code: number; message: string } };

/** The client or the server. The answers to the proxy's own requests go no further than here. */
export class Peer {
	onMessage: (message: JSONRPCMessage) => void = () => undefined;
	/** No request of the other side has an id that starts like this. */
	private readonly prefix = `agent-gates-${newId()}-`;
	private readonly asked = new Map<RequestId, (answer: RpcAnswer) => void>();
	private count = 0;

	constructor(private readonly transport: Transport) {
		transport.onmessage = (message) => {
			const id = 'method' in message ? undefined : message.id;
			if (typeof id !== 'string' || !id.startsWith(this.prefix)) return this.onMessage(message);
			this.asked.get(id)?.(message as RpcAnswer);
		};
	}

	/** A peer that has gone is noticed when its transport closes. */
	send(message: JSONRPCMessage): void {
		this.transport.send(message).catch(() => undefined);
	}

	/** Fails the proxy's own requests, for a peer that can no longer answer. */
	giveUp(): void {
		const error = { code: 0, message: 'The connection has ended.' };
		for (const settle of this.asked.values()) settle({ error });
	}

	/** A request of the proxy's own. Rejects with the peer's error, or once `signal` is aborted. */
	async ask(method: string, params: Record<string, unknown>, signal: AbortSignal): Promise<Result> {
		signal.throwIfAborted();
		const id = this.prefix + ++this.count;
		const cancel = () => {
			this.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
			this.asked.get(id)?.({ error: { code: 0, message: 'The request was given up.' } });
		};
		signal.addEventListener('abort', cancel);
		const answer = await new Promise<RpcAnswer>((resolve) => {
			this.asked.set(id, resolve);
			this.send({ jsonrpc: '2.0', id, method, params });
		});
		signal.removeEventListener('abort', cancel);
		this.asked.delete(id);
		if ('error' in answer) throw new Error(answer.error.message);
		return answer.result;
	}
}
