import { NodeConnectionTypes, type IExecuteFunctions } from 'n8n-workflow';
import { verdictOf } from '../../src/core/decision';
import { addOpinion, judge } from '../../src/core/judge';
import type { Policy } from '../../src/core/policy/policy';
import { evidenceWithActions } from '../../src/engine/actions';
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
	policy: Policy,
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
			const evidence =
				gate === 'evidenceGate'
					? { policy, now: request.now, ...evidenceWithActions(source.evidence()) }
					: undefined;
			const runs = evidence && 'runs' in evidence.transcript ? evidence.transcript.runs : undefined;
			const subject = reading.kind === 'call' ? reading.proposal : reading;
			addOpinion(evaluation, await judge({ gate, subject, runs, evidence }, ask, timeoutMs));
		}
	};
	await Promise.all(Array.from({ length: AT_ONCE }, work));
}
