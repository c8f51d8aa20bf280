import type { z } from 'zod';
import type { Decision } from '../../src/core/decision';
import { newId } from '../../src/base/id';
import { resultOf } from '../../src/engine/outcome';
import { readCall } from '../../src/core/proposal';
import type { Reading } from '../../src/core/proposal/types';
import { messageOf } from '../../src/base/text';
import { reasons } from '../../src/core/tool-call/reasons';
import type { Loop } from './loop';
import { argumentsSchema, takesText, withCounterPosition, type Tool } from './tool';

/** What came of a call: the tool's result, unless the decision stopped it. */
export interface ToolAnswer {
	decision: Decision;
	result?: unknown;
}

/** One connected tool, behind the policy. */
export class ProtectedTool {
	/** As the agent sees it. Undefined if it needs a counter-position and has no place for one. */
	readonly schema: unknown;

	constructor(
		readonly tool: Tool,
		private readonly loop: Loop,
	) {
		const schema = argumentsSchema(tool);
		this.schema = loop.policy.riskOf(tool.name) === 'low' ? schema : withCounterPosition(schema);
	}

	/** Takes arguments as the model wrote them, and drops those that the schema does not name. */
	async parseAndCall(written: unknown): Promise<ToolAnswer> {
		const parsed = await (this.schema as Partial<z.ZodTypeAny>).safeParseAsync?.(written);
		if (!parsed || parsed.success) return await this.call(parsed ? parsed.data : written);
		const faults = parsed.error.issues.map(({ path, message }) =>
			path.length > 0 ? `${path.join('.')}: ${message}` : message,
		);
		const message = `The arguments do not fit the tool's own schema. ${faults.slice(0, 10).join('; ')}.`;
		const finding = reasons.finding('schema.invalid', message, { feedback: message });
		return await this.decideAndRun({ kind: 'unreadable', finding }, written, []);
	}

	/** Rejects only with the tool's own error. `rest` is LangChain's, and is passed on. */
	async call(args: unknown, ...rest: unknown[]): Promise<ToolAnswer> {
		return await this.decideAndRun(readCall({ name: this.tool.name, args }), args, rest);
	}

	private async decideAndRun(
		reading: Reading,
		written: unknown,
		rest: unknown[],
	): Promise<ToolAnswer> {
		const { tool, loop } = this;
		const callId = newId();
		const decision = await loop.decide(reading, callId);
		if (decision.verdict !== 'allow') return { decision };

		// Only log-only mode allows a call that could not be read.
		const args = decision.call?.args ?? Object(written);
		const run = { tool: tool.name, args };
		try {
			// Not `invoke`, which would take arguments shaped like a tool call for another call.
			const result = await tool._call(
				takesText(tool) ? args.input : structuredClone(args),
				...rest,
			);
			await loop.remember({ ...run, result: resultOf(result) }, callId);
			return { decision, result };
		} catch (error) {
			await loop.remember({ ...run, result: messageOf(error), isError: true }, callId);
			return await Promise.reject(error);
		}
	}
}
