import { append } from '../base/collections';
import type { JsonValue } from '../base/json/value';
import { ORIGIN_CHECK } from '../core/evidence/origin';
import { isTranscript } from '../core/evidence/transcript';
import type { Run } from '../core/run';
import type { Ledger, RunQuery, StoredRun } from '../store/store';
import type { Case, DecisionRequest, Evaluation, Evidence, RequestSource } from './request';

const MAX_TERMS = 2000;
const WORD = /[\p{L}\p{N}]{2,64}/gu;

interface Conversation {
	query: RunQuery;
	runs: StoredRun[];
	/** Each source with these runs before its own. */
	sources: Map<RequestSource, RequestSource>;
	/** A check has asked for its runs. */
	wasRead?: boolean;
}

/** The stored runs of a batch of requests, read once for each conversation. */
export class Conversations {
	private readonly bySource = new Map<RequestSource, Conversation>();

	private constructor(private readonly ledger: Pick<Ledger, 'runs'>) {}

	static async read(ledger: Pick<Ledger, 'runs'>, requests: readonly DecisionRequest[]) {
		const conversations = new Conversations(ledger);
		const byKey = new Map<string, Conversation>();
		for (const { source } of requests) {
			const { conversation: query, ready } = source;
			if (ready) await ready;
			if (!query || conversations.bySource.has(source)) continue;
			const key = JSON.stringify(query);
			const known = byKey.get(key) ?? { query, runs: await ledger.runs(query), sources: new Map() };
			byKey.set(key, known);
			conversations.bySource.set(source, known);
		}
		return conversations;
	}

	/** The request's source, with the stored runs before its own. */
	sourceOf({ source }: DecisionRequest): RequestSource {
		const conversation = source.conversation && this.bySource.get(source);
		if (!conversation) return source;
		let joined = conversation.sources.get(source);
		if (!joined) {
			let known: Evidence | undefined;
			const evidence = () => {
				conversation.wasRead = true;
				return (known ??= withStored(storedFor(source, conversation.runs), source.evidence()));
			};
			conversation.sources.set(source, (joined = { ...source, evidence }));
		}
		return joined;
	}

	/** Searches the older runs for what these cases name. Answers the cases that have gained runs. */
	async recall<One extends Case>(cases: readonly One[]): Promise<One[]> {
		const groups = new Map<Conversation, One[]>();
		for (const one of cases) {
			const conversation = this.bySource.get(one.request.source);
			if (!conversation?.wasRead || !conversation.query.sessionKey) continue;
			append(groups, conversation, one);
		}
		const gained: One[][] = [];
		for (const [conversation, group] of groups) {
			const thorough = group.some(({ evaluation }) => tracesOrigin(evaluation));
			const query = {
				...conversation.query,
				recall: termsOf(group),
				...(thorough && { thorough }),
			};
			const runs = await this.ledger.runs(query);
			if (runs.length === conversation.runs.length) continue;
			conversation.runs = runs;
			conversation.sources.clear();
			gained.push(group);
		}
		return gained.flat();
	}
}

/** The same list where none is left out, since its index is built once. */
function storedFor(source: RequestSource, runs: StoredRun[]): Run[] {
	const kept = source.leavesOut ? runs.filter((run) => !source.leavesOut?.(run)) : runs;
	return kept.length < runs.length ? kept : runs;
}

/** Such a check can fail for what an older turn holds, where others can only pass for it. */
export function tracesOrigin({ checks }: Evaluation): boolean {
	return checks.includes(ORIGIN_CHECK);
}

function withStored(stored: Run[], own: Evidence): Evidence {
	if (stored.length === 0) return own;
	const transcript = isTranscript(own.transcript)
		? own.transcript
		: { runs: [], userTexts: own.typed ? [own.typed] : [] };
	// The same list where possible, since its index is built once.
	const runs = transcript.runs.length > 0 ? [...stored, ...transcript.runs] : stored;
	return { ...own, transcript: { ...transcript, runs } };
}

/** What best tells each value from others: its words with a digit, or else its longest word. */
function termsOf(cases: readonly Case[]): string[] {
	const terms = new Set<string>();
	const collect = (value: JsonValue | undefined): void => {
		if (terms.size >= MAX_TERMS || value === undefined || value === null) return;
		if (typeof value === 'object') return Object.values(value).forEach(collect);
		const words = String(value).match(WORD) ?? [];
		const numbered = words.filter((word) => /\d/.test(word)).slice(0, MAX_TERMS);
		const longest = words.toSorted((a, b) => b.length - a.length).slice(0, 1);
		for (const word of numbered.length > 0 ? numbered : longest) terms.add(word);
	};
	for (const { request, evaluation } of cases) {
		collect(request.reading?.kind === 'reply' ? request.reading.output : evaluation.call?.args);
	}
	return [...terms];
}
