import { parseJson } from '../../base/json/parse';
import { Snapshots } from '../../base/json/snapshot';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { canonicalJson } from '../../base/digest';
import { readDraft } from './draft';
import { scanText, type Candidate } from './scan-text';
import { cannotPropose, draftOf, looksLikeCall, remarksOf, type CallDraft } from './shapes';
import type { Reading } from './types';
import { uncopied, unparsed, unreadable } from './unreadable';

/** The keys under which n8n and the model APIs nest a model's output. */
const WRAPPERS = ['output', 'text', 'message', 'content', 'parts'];
/** Their elements are other answers to one question, not further calls. */
const ALTERNATIVES = ['choices', 'candidates'];
const MAX_WRAPPING = 12;

type Remarks = Partial<CallDraft> | undefined;

/** Looks for calls in one item's output. */
export class ProposalReader {
	readonly snapshots: Snapshots;

	constructor(private readonly maxBytes: number) {
		this.snapshots = new Snapshots(maxBytes);
	}

	/** The readings, unless the output as a whole broke a limit. */
	within(readings: Reading[]): Reading[] {
		const { problem } = this.snapshots;
		return problem ? [uncopied(problem, this.maxBytes)] : readings;
	}

	/** Empty where the value proposes nothing. */
	find(value: JsonValue | undefined, remarks?: Remarks, depth = 0): Reading[] {
		if (depth > MAX_WRAPPING || this.snapshots.problem) return [];
		if (typeof value === 'string') return this.inText(value, remarks, depth + 1);
		if (Array.isArray(value)) return this.inList(value, remarks, depth + 1);
		return isObject(value) ? this.inObject(value, remarks, depth + 1) : [];
	}

	private inObject(object: JsonObject, outer: Remarks, depth: number): Reading[] {
		if (cannotPropose(object)) return [];
		const remarks = remarksOf(object, outer);
		const toolCalls = object.tool_calls;
		if (Array.isArray(toolCalls) && toolCalls.length > 0) {
			return toolCalls.map((entry) => this.toolCall(entry, remarks));
		}
		const draft = draftOf(object, outer);
		const found = draft ? [[readDraft(draft, this.snapshots)]] : [];
		for (const key of WRAPPERS) {
			if (object[key] !== undefined) found.push(this.find(object[key], remarks, depth));
		}
		for (const key of ALTERNATIVES) {
			const answers = object[key];
			if (!Array.isArray(answers)) continue;
			for (const answer of answers) found.push(this.find(answer, remarks, depth));
		}
		return theOnly(found);
	}

	private toolCall(entry: JsonValue, remarks: Remarks): Reading {
		const call = isObject(entry) ? entry : {};
		// Here a function without arguments is a call too.
		const draft = draftOf(isObject(call.function) ? asCall(call) : call, remarks);
		return readDraft(draft ?? { names: [], args: [] }, this.snapshots);
	}

	private inList(list: JsonValue[], remarks: Remarks, depth: number): Reading[] {
		const isCall = (entry: JsonValue) => isObject(entry) && draftOf(entry) !== undefined;
		// Text beside real calls is commentary on them.
		const entries = list.some(isCall) ? list.filter(isCall) : list;
		return entries.flatMap((entry) => this.find(entry, remarks, depth));
	}

	private inText(text: string, remarks: Remarks, depth: number): Reading[] {
		if (text.length > this.maxBytes || Buffer.byteLength(text) > this.maxBytes) {
			return [uncopied('too-large', this.maxBytes)];
		}
		const { candidates, unfinishedThought } = scanText(text);
		if (unfinishedThought) {
			return [unreadable('proposal.malformed', 'The output is cut off inside a think block.')];
		}
		return theOnly(candidates.map((candidate) => this.inCandidate(candidate, remarks, depth)));
	}

	private inCandidate({ json, cutOff }: Candidate, remarks: Remarks, depth: number): Reading[] {
		const parsed = cutOff ? undefined : parseJson(json);
		if (parsed && 'value' in parsed) return this.find(parsed.value, remarks, depth);
		if (parsed && parsed.problem !== 'syntax') {
			return parsed.problem === 'inexact-number' && !looksLikeCall(json) ? [] : [unparsed(parsed)];
		}
		if (!looksLikeCall(json)) return [];
		const message = "The proposal's JSON is cut off. Raise the model's limit of output tokens.";
		return [parsed ? unparsed(parsed) : unreadable('proposal.malformed', message)];
	}
}

function asCall({ function: named, ...rest }: JsonObject): JsonObject {
	return { ...rest, functionCall: named };
}

/** Of several places that may hold the proposal, all that do must agree. */
function theOnly(places: Reading[][]): Reading[] {
	if (places.length === 1) return places[0];
	const found = places.filter((readings) => readings.length > 0);
	if (found.length < 2) return found[0] ?? [];
	const broken = found.flat().find(({ kind }) => kind === 'unreadable');
	if (broken) return [broken];
	if (new Set(found.map(callsAsText)).size === 1) return found[0];
	const message = 'The output holds two different proposals, so it is unclear which is meant.';
	return [unreadable('proposal.ambiguous', message)];
}

function callsAsText(readings: Reading[]): string {
	return canonicalJson(
		readings.map((reading) => reading.kind === 'call' && { ...reading.proposal.call, id: null }),
	);
}
