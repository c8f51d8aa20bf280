import { NodeConnectionTypes, type IExecuteFunctions } from 'n8n-workflow';
import { verdictOf } from '../../src/core/decision';
import { judge } from '../../src/core/judge';
import type { Case } from '../../src/engine/request';
import { parameter } from './parameters';

const AT_ONCE = 4;

/** The part of a LangChain chat model that the judge uses. */
interface ChatModel {
	invoke(
		messages: Array<[role: string, text: string]>,
		options: { signal: AbortSignal },
	): Promise<{
		content: string | Array<{ type?: string; text?: string }>;
		usage_metadata?: { input_tokens: number; output_tokens: number };
	}>;
}

/** Asks the connected model about each case that the free checks passed. */
export async function consultJudge(
	gate: 'requireCounterPosition' | 'evidenceGate',
	cases: Case[],
	context: IExecuteFunctions,
): Promise<void> {
	if (parameter(context, 'useJudge') !== true) return;
	const timeoutMs = Number(parameter(context, 'judgeTimeout')) * 1000;
	let connecting: Promise<unknown> | undefined;

	const ask: Parameters<typeof judge>[1] = async ({ system, user }, signal) => {
		connecting ??= context.getInputConnectionData(NodeConnectionTypes.AiLanguageModel, 0);
		const model = (await connecting) as ChatModel;
		const { content, usage_metadata: usage } = await model.invoke(
			[
				['system', system],
				['human', user],
			],
			{ signal },
		);
		return {
			text: typeof content === 'string' ? content : content.map(({ text = '' }) => text).join(''),
			tokens: usage && { input: usage.input_tokens, output: usage.output_tokens },
		};
	};

	const waiting = cases.values();
	const work = async () => {
		for (const { request, evaluation, source } of waiting) {
			const { reading } = request;
			if (!reading || reading.kind === 'unreadable') continue;
			if (reading.kind === 'reply' && gate === 'requireCounterPosition') continue;
			if (verdictOf(evaluation.findings) !== 'allow') continue;
			const transcript = gate === 'evidenceGate' ? source.evidence().transcript : undefined;
			const runs = transcript && 'runs' in transcript ? transcript.runs : undefined;
			const subject = reading.kind === 'call' ? reading.proposal : reading;
			const opinion = await judge({ gate, subject, runs }, ask, timeoutMs);
			// Its checks stay off the receipt: a judge must not be what satisfies a risk tier.
			evaluation.findings.push(...opinion.findings);
			evaluation.judge = opinion.judge;
		}
	};
	await Promise.all(Array.from({ length: AT_ONCE }, work));
}
