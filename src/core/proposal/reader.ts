import { parseJson } from '../../base/json/parse';
import { Snapshots } from '../../base/json/snapshot';
import { isObject, type JsonObject, type JsonValue } from '../../base/json/value';
import { eachOnce, theOnly } from './agreement';
import { readDraft } from './draft';
import {
	cannotPropose,
	draftOf,
	looksLikeCall,
	plainDraft,
	remarksOf,
	type DraftRemarks,
} from './shapes';
import { holdsStrayCall, waitingCalls } from './stray-call';
import { scanText, type JsonCandidate } from './text/scan';
import type { Reading } from './types';
import { tooManyObjects, uncopied, unknownForm, unparsed, unreadable } from './unreadable';
import { listedCall, vendorCall, type VendorCall } from './vendors/calls';
import { objectsAmong, unwrapMessage } from './vendors/messages';
import { answeredIds } from './vendors/results';

const MAX_WRAPPING = 12;
/** Each object that may be a call takes a while to look at, however small it is. */
const MAX_OBJECTS = { least: 10_000, perByte: 0.01 };

/** Undefined at the top of an item. */
type OuterRemarks = DraftRemarks | undefined;

/** Looks for calls in one item's output. */
export class ProposalReader {
	readonly snapshots: Snapshots;
	private objectsLeft: number;

	constructor(private readonly maxBytes: number) {
		this.snapshots = new Snapshots(maxBytes);
		this.objectsLeft = Math.max(MAX_OBJECTS.least, maxBytes * MAX_OBJECTS.perByte);
	}

	/** The readings, unless the output as a whole broke a limit. */
	withinLimits(readings: Reading[]): Reading[] {
		if (this.objectsLeft < 0) return [tooManyObjects()];
		const { problem } = this.snapshots;
		return problem ? [uncopied(problem, this.maxBytes)] : readings;
	}

	/** Empty where the value proposes nothing. */
	find(value: JsonValue | undefined, remarks?: OuterRemarks, depth = 0): Reading[] {
		if (depth > MAX_WRAPPING || this.snapshots.problem) return [];
		if (typeof value === 'string') return this.inText(value, remarks, depth + 1);
		if (Array.isArray(value)) return this.inList(value, remarks, depth + 1);
		return isObject(value) ? this.inObject(unwrapMessage(value), remarks, depth + 1) : [];
	}

	/** Counts objects before they are looked at. Past the limit, all reading stops. */
	private mayLookAt(objects: number): boolean {
		this.objectsLeft -= objects;
		if (this.objectsLeft < 0) this.snapshots.problem ??= 'too-large';
		return this.objectsLeft >= 0;
	}

	private inObject(object: JsonObject, outer: OuterRemarks, depth: number): Reading[] {
		if (cannotPropose(object)) return [];
		const remarks = remarksOf(object, outer);
		const waiting = waitingCalls(object);
		if (!this.mayLookAt(waiting.length)) return [];
		if (waiting.length > 0) {
			return waiting.map((entry) =>
				this.readVendorCall(listedCall(entry), remarksOf(isObject(entry) ? entry : {}, remarks)),
			);
		}

		const call = vendorCall(object);
		if (call?.state === 'ran') return [];
		const draft = call ? undefined : plainDraft(object);
		const found = call ? [[this.readVendorCall(call, remarks)]] : [];
		if (draft) found.push([readDraft(draft, remarks, this.snapshots)]);
		// Where n8n and the model APIs nest a model's output.
		const { output, outputs, text, message, content, parts } = object;
		for (const nested of [output, outputs, text, message, content, parts]) {
			if (nested !== undefined) found.push(this.find(nested, remarks, depth));
		}
		// Their elements are other answers to one question, not further calls.
		for (const answers of [object.choices, object.candidates]) {
			if (!Array.isArray(answers)) continue;
			for (const answer of answers) found.push(this.find(answer, remarks, depth));
		}
		return theOnly(found);
	}

	private readVendorCall({ fields, id, state }: VendorCall, remarks: DraftRemarks): Reading {
		if (state === 'unsupported') return unknownForm();
		return readDraft({ ...draftOf(fields), id }, remarks, this.snapshots);
	}

	private inList(list: JsonValue[], remarks: OuterRemarks, depth: number): Reading[] {
		if (!this.mayLookAt(list.filter(isObject).length)) return [];
		const answered = answeredIds(objectsAmong(list));
		const open = list.filter((entry) => !isObject(entry) || !answered.has(vendorCall(entry)?.id));
		// Text beside real calls is commentary on them.
		if (!open.some(isCall)) return open.flatMap((entry) => this.find(entry, remarks, depth));
		return open.flatMap((entry) => {
			if (!isCall(entry) && !holdsStrayCall(entry)) return [];
			return orUnknown(this.find(entry, remarks, depth));
		});
	}

	private inText(text: string, remarks: OuterRemarks, depth: number): Reading[] {
		if (text.length > this.maxBytes || Buffer.byteLength(text) > this.maxBytes) {
			return [uncopied('too-large', this.maxBytes)];
		}
		const { candidates, unfinishedThought } = scanText(text, this.objectsLeft);
		if (unfinishedThought) {
			return [unreadable('proposal.malformed', 'The output is cut off inside a think block.')];
		}
		if (candidates.some(({ markup, cutOff }) => markup && cutOff)) return [unknownForm()];
		if (!this.mayLookAt(candidates.length)) return [];
		const tags: Reading[][] = [];
		const bare: Reading[][] = [];
		for (const candidate of candidates) {
			const { markup } = candidate;
			if (!markup) bare.push(this.inCandidate(candidate, remarks, depth));
			else tags.push(orUnknown(this.inCandidate(candidate, { ...remarks, markup }, depth)));
		}
		return theOnly([eachOnce(tags), ...bare]);
	}

	private inCandidate(
		{ json, cutOff }: JsonCandidate,
		remarks: OuterRemarks,
		depth: number,
	): Reading[] {
		const parsed = cutOff ? undefined : parseJson(json);
		if (parsed && 'value' in parsed) {
			const readings = this.find(parsed.value, remarks, depth);
			return readings.length === 0 && holdsStrayCall(parsed.value) ? [unknownForm()] : readings;
		}
		if (parsed && parsed.problem !== 'syntax') {
			return parsed.problem === 'inexact-number' && !looksLikeCall(json) ? [] : [unparsed(parsed)];
		}
		if (!looksLikeCall(json)) return [];
		const message = "The proposal's JSON is cut off. Raise the model's limit of output tokens.";
		return [parsed ? unparsed(parsed) : unreadable('proposal.malformed', message)];
	}
}

function isCall(entry: JsonValue): boolean {
	if (!isObject(entry) || cannotPropose(entry)) return false;
	const call = vendorCall(entry);
	return call ? call.state !== 'ran' : plainDraft(entry) !== undefined;
}

/** For a place that is known to hold a call. */
function orUnknown(readings: Reading[]): Reading[] {
	return readings.length > 0 ? readings : [unknownForm()];
}
