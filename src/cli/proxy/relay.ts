import {
	ErrorCode,
	type JSONRPCMessage,
	type JSONRPCRequest,
	type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { guessAction } from '../../catalogue';
import { readToolArguments } from '../../library/arguments';
import type { DecidedCall, Session } from '../../library/session';
import { ToolDefinitions } from './definitions';
import { elicitationAt, showsForms } from './elicit';
import type { Peer, RpcAnswer } from './peer';

const NO_REVIEWER = 'The call was not run: it needs an approval, which this client cannot ask for.';
const NOT_RUN = 'The call was not run: the server has ended.';
const UNANSWERED = 'The server ended before it answered, so the call may or may not have run.';
const CANCELLED = 'The client cancelled the call, which may or may not have run.';

/** A request of the client that the server has not answered. */
interface Open {
	method: string;
	/** The call whose result the answer will be. */
	released?: DecidedCall;
}

/** Passes every message on as it is, but a tool call only if the policy allows it. */
export class Relay {
	private readonly definitions: ToolDefinitions;
	private readonly open = new Map<RequestId, Open>();
	private readonly deciding = new Map<RequestId, AbortController>();
	/** The calls that the server runs as tasks, by the task's id. */
	private readonly tasks = new Map<unknown, DecidedCall>();
	private readonly unfinished = new Set<Promise<void>>();
	private canAsk = false;
	private isClosed = false;

	constructor(
		private readonly client: Peer,
		private readonly server: Peer,
		private readonly session: Session,
		private readonly warn: (text: string) => void,
	) {
		this.definitions = new ToolDefinitions(server);
		client.onMessage = (message) => this.fromClient(message);
		server.onMessage = (message) => this.fromServer(message);
	}

	/** For a client that has sent its last message: decides what it sent, with nobody left to ask. */
	async drain(): Promise<void> {
		this.canAsk = false;
		this.client.giveUp();
		await Promise.all(this.unfinished);
	}

	/** For a server that has ended: answers all that is open, and records it. */
	async close(): Promise<void> {
		this.isClosed = true;
		for (const peer of [this.client, this.server]) peer.giveUp();
		for (const [id, { released }] of this.open) {
			const error = { code: ErrorCode.ConnectionClosed, message: 'The server has ended.' };
			this.answer(id, released ? toolError(UNANSWERED) : { error });
			this.track(released?.finish(UNANSWERED, true));
		}
		await Promise.all(this.unfinished);
	}

	private fromClient(message: JSONRPCMessage): void {
		if (!('method' in message)) return this.server.send(message);
		const { method, params } = message;
		if (method === 'tools/call') {
			// Without an id it could not be refused, and a lenient server would still run it.
			return 'id' in message ? this.track(this.call(message)) : undefined;
		}
		if (method === 'initialize') this.canAsk = showsForms(params?.capabilities);
		if (method === 'notifications/cancelled' && this.cancel(params?.requestId as RequestId)) return;
		if ('id' in message) {
			const released = method === 'tasks/result' ? this.tasks.get(params?.taskId) : undefined;
			if (released) this.tasks.delete(params?.taskId);
			this.open.set(message.id, { method, released });
		}
		this.server.send(message);
	}

	/** Answers true for a call that the server has not heard of. */
	private cancel(id: RequestId): boolean {
		this.track(this.open.get(id)?.released?.finish(CANCELLED, true));
		this.open.delete(id);
		this.deciding.get(id)?.abort();
		return this.deciding.has(id);
	}

	private fromServer(message: JSONRPCMessage): void {
		this.client.send(message);
		if ('method' in message) {
			if (message.method === 'notifications/tools/list_changed') this.definitions.markStale();
			return;
		}
		const id = message.id ?? '';
		const { method, released } = this.open.get(id) ?? {};
		this.open.delete(id);
		if ('error' in message) return this.track(released?.finish(message.error.message, true));
		const { result } = message;
		const { taskId } = Object(result.task) as { taskId?: string };
		if (method === 'tools/list') this.definitions.see(result);
		else if (released && taskId) this.tasks.set(taskId, released);
		else this.track(released?.finish(result, result.isError === true));
	}

	private async call(request: JSONRPCRequest): Promise<void> {
		const { id, method, params = {} } = request;
		const cancelling = new AbortController();
		this.deciding.set(id, cancelling);
		const { reading } = readToolArguments(params.name, params.arguments);
		if (reading.kind === 'call') {
			const { name, args } = reading.proposal.call;
			reading.proposal.action = {
				...guessAction(name, args),
				schema: this.definitions.schemaOf(name),
			};
		}
		const doubt = await this.definitions.doubtAbout(String(params.name));
		const reviewer = this.canAsk ? elicitationAt(this.client, cancelling.signal) : undefined;
		const released = await this.session.decide(String(params.name), reading, { doubt, reviewer });
		this.deciding.delete(id);

		const { verdict, enforced, call, feedback = '', reasons } = released.decision;
		const fault = reasons.find(({ code }) => code === 'store.unavailable');
		if (fault) this.warn(fault.message);
		if (verdict !== 'allow') {
			if (!cancelling.signal.aborted)
				this.answer(id, toolError(verdict === 'review' ? NO_REVIEWER : feedback));
		} else if (cancelling.signal.aborted) {
			await released.finish('The client cancelled the call before it was sent.', true);
		} else if (this.isClosed) {
			this.answer(id, toolError(NOT_RUN));
			await released.finish(NOT_RUN, true);
		} else {
			// Only the call that was checked may run. Log-only mode changes nothing.
			const checked = enforced &&
				call &&
				params.arguments !== undefined && { name: call.name, arguments: call.args };
			this.open.set(id, { method, released });
			this.server.send({ ...request, params: { ...params, ...checked } });
		}
	}

	private answer(id: RequestId, answer: RpcAnswer): void {
		this.client.send({ jsonrpc: '2.0', id, ...answer });
	}

	private track(work: Promise<void> | undefined): void {
		if (!work) return;
		this.unfinished.add(work);
		void work.finally(() => this.unfinished.delete(work));
	}
}

function toolError(text: string): RpcAnswer {
	return { result: { content: [{ type: 'text', text }], isError: true } };
}
