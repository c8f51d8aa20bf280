import { digest } from '../../base/digest';
import type { Finding } from '../../base/finding';
import { isObject, type JsonObject } from '../../base/json/value';
import { messageOf, quote } from '../../base/text';
import type { Peer } from './peer';
import { reasons } from './reasons';

const LIST_WAIT_MS = 10_000;

/** The server's tools as the client first saw them, and which of them have changed since. */
export class ToolDefinitions {
	private readonly first = new Map<string, { digest: string; schema?: JsonObject }>();
	private readonly changed = new Set<string>();
	/** The server has announced a change that nobody has looked at. */
	private isStale = false;
	private listing: Promise<void> = Promise.resolve();

	constructor(private readonly server: Peer) {}

	/** Takes a page of the answer to `tools/list`. */
	see({ tools }: Record<string, unknown>): void {
		for (const tool of [tools].flat().filter(isObject)) {
			const { name, title, description, inputSchema, outputSchema } = tool;
			const seen = digest({ title, description, inputSchema, outputSchema });
			const known = this.first.get(String(name));
			const schema = isObject(inputSchema) ? inputSchema : undefined;
			if (!known) this.first.set(String(name), { digest: seen, schema });
			else if (known.digest !== seen) this.changed.add(String(name));
		}
	}

	markStale(): void {
		this.isStale = true;
	}

	schemaOf(tool: string): JsonObject | undefined {
		return this.first.get(tool)?.schema;
	}

	/** Why a call to this tool needs a review, if it does. */
	async doubtAbout(tool: string): Promise<Finding | undefined> {
		if (this.isStale) this.listing = this.list();
		try {
			await this.listing;
		} catch (error) {
			this.isStale = true;
			const message = `The server announced a change to its tools, and did not list them: ${messageOf(error)}`;
			return reasons.finding('tool.changed', message);
		}
		if (!this.changed.has(tool)) return undefined;
		const message = `The description or the schema of ${quote(tool)} changed while the client was connected. Connect again to accept that.`;
		return reasons.finding('tool.changed', message);
	}

	private async list(): Promise<void> {
		this.isStale = false;
		const signal = AbortSignal.timeout(LIST_WAIT_MS);
		let cursor: unknown;
		do {
			const page = await this.server.ask('tools/list', { cursor }, signal);
			this.see(page);
			cursor = page.nextCursor;
		} while (cursor);
	}
}
