import { parseJson } from '../../base/json/parse';
import { clip } from '../../base/text';
import { chainHash, parseEntry, sealStatement, type Entry } from './entry';
import { isSelfConsistent, type Head, type Link } from './head';
import { isSignedBy, type PublicKey } from './keys';

export type ProblemKind =
	| 'edited'
	| 'removed'
	| 'reordered'
	| 'inserted'
	| 'cut-off'
	| 'replaced'
	| 'bad-signature'
	| 'untrusted-key'
	| 'bad-head'
	| 'bad-index';

/** The first thing that is wrong with a trail. */
export interface Problem {
	kind: ProblemKind;
	/** The number of the first record that cannot be trusted. */
	seq?: number;
	message: string;
}

export interface Verification {
	ok: boolean;
	/** How many records were checked and found in order. */
	records: number;
	head?: Head;
	problem?: Problem;
}

export interface Trust {
	/** A head must be signed by one of these. They never come from the trail itself. */
	publicKeys: readonly PublicKey[];
	/** An earlier head that was kept elsewhere. The trail must still reach it. */
	savedHead?: Head;
}

// A record holds arguments, which have a depth limit of their own, a few levels down.
const MAX_ENTRY_DEPTH = 256;

export function headProblem(head: Head, trusted: readonly PublicKey[]): Problem | undefined {
	if (!isSelfConsistent(head)) {
		return { kind: 'bad-head', message: 'The signed head was edited: its signature is wrong.' };
	}
	if (trusted.includes(head.keys[0])) return undefined;
	const message = `The trail is signed by the key ${clip(head.keys[0], 80)}, which is not among the keys given.`;
	return { kind: 'untrusted-key', message };
}

/** Checks a trail one line at a time, in constant memory. */
export class Verifier {
	problem: Problem | undefined;
	private at: Link;
	private sealedUpTo: number;
	private lastSigner: PublicKey;
	private readonly saved: Link | undefined;

	constructor(
		private readonly head: Head,
		{ publicKeys, savedHead }: Trust,
	) {
		this.at = head.start;
		this.sealedUpTo = head.start.seq;
		this.lastSigner = head.keys[0];
		this.saved = savedHead?.end;
		this.problem = headProblem(head, publicKeys) ?? (savedHead && this.compare(savedHead));
	}

	/** Whether further lines could still change the result. */
	get wantsMore(): boolean {
		return this.problem === undefined || this.problem.kind === 'removed';
	}

	/** Takes the next line, and answers its entry if all is well so far. */
	push(line: string): Entry | undefined {
		const entry = parseEntry(line);
		if (!this.problem) this.problem = this.advance(entry, line);
		else if (this.problem.kind === 'removed' && entry?.seq === this.problem.seq) {
			this.problem = this.next('reordered', 'was moved: it comes after a later record');
		}
		return this.problem ? undefined : entry;
	}

	finish(): Verification {
		const { head, at } = this;
		if (at.seq < head.end.seq) {
			const what = `was removed: the trail is cut off there, and should reach record ${head.end.seq}`;
			this.problem ??= this.next('cut-off', what);
		}
		const { problem } = this;
		const records = Math.max(0, Math.min(at.seq, (problem?.seq ?? Infinity) - 1) - head.start.seq);
		return { ok: !problem, records, head, ...(problem && { problem }) };
	}

	private advance(entry: Entry | undefined, line: string): Problem | undefined {
		const { at, head } = this;
		if (at.seq === head.end.seq) return this.next('inserted', 'was added after the signed head');
		if (!entry) return this.next('edited', 'was edited: it is no longer a readable entry');
		if (entry.seq <= at.seq) {
			return this.next('inserted', `was displaced: a record ${entry.seq} stands in its place`);
		}
		if (entry.seq > at.seq + 1) {
			return this.next('removed', `was removed: record ${entry.seq} stands in its place`);
		}
		const json = JSON.stringify(entry.record);
		if (entry.hash !== chainHash(at.hash, json) || hidesText(line, entry, json)) {
			return this.next('edited', 'was edited: it no longer matches its hash');
		}
		this.at = entry;
		return this.checkSeal(entry) ?? this.checkSaved(entry);
	}

	private checkSeal(entry: Entry): Problem | undefined {
		const { end, trail, keys } = this.head;
		const { seq, seal } = entry;
		if (seal === undefined && seq < end.seq) return undefined;
		const statement = sealStatement(trail, entry);
		const signer = [this.lastSigner, ...keys].find((key) => isSignedBy(key, statement, seal ?? ''));
		const first = this.sealedUpTo + 1;
		if (signer === undefined || (seq === end.seq && entry.hash !== end.hash)) {
			const which = first === seq ? `Record ${seq}` : `One of the records ${first} to ${seq}`;
			const message = `${which} was rewritten, hash included: the signature does not match.`;
			return { kind: 'bad-signature', seq: first, message };
		}
		this.lastSigner = signer;
		this.sealedUpTo = seq;
		return undefined;
	}

	private compare(saved: Head): Problem | undefined {
		const { head } = this;
		if (!isSelfConsistent(saved)) {
			return { kind: 'bad-head', message: 'The saved head was edited: its signature is wrong.' };
		}
		if (saved.trail !== head.trail) {
			const message = 'The saved head is of another trail: this one was started anew, or swapped.';
			return { kind: 'replaced', message };
		}
		if (saved.end.seq <= head.end.seq) return this.checkSaved(head.start);
		const seq = head.end.seq + 1;
		const message = `Record ${seq} was removed: the trail is cut off there, and the saved head reaches record ${saved.end.seq}.`;
		return { kind: 'cut-off', seq, message };
	}

	private checkSaved({ seq, hash }: Link): Problem | undefined {
		if (this.saved?.seq !== seq || this.saved.hash === hash) return undefined;
		const message = `The records up to ${seq} are not those that the saved head signed: the trail was rolled back or rewritten.`;
		return { kind: 'replaced', seq: this.head.start.seq + 1, message };
	}

	private next(kind: ProblemKind, what: string): Problem {
		const seq = this.at.seq + 1;
		return { kind, seq, message: `Record ${seq} ${what}.` };
	}
}

/** Other spacing is harmless. A repeated key is not: readers disagree on which one counts. */
function hidesText(line: string, { seq, hash, seal }: Entry, json: string): boolean {
	const ending = seal === undefined ? '}' : `,"seal":"${seal}"}`;
	if (line === `{"seq":${seq},"hash":"${hash}","record":${json}${ending}`) return false;
	return 'problem' in parseJson(line, MAX_ENTRY_DEPTH);
}
