import type { Mode } from '../decision';
import type { Guard } from '../guards/compile';
import type { JsonObject } from '../../base/json/value';
import { digest } from '../../base/digest';
import { matchesName } from '../../base/name-pattern';
import {
	REVIEW_DECISIONS,
	RISKS,
	type PolicyDocument,
	type ReviewDecision,
	type Risk,
	type ToolEntry,
} from './schema';

const NO_ENTRIES: readonly ToolEntry[] = [];

/** A checked policy, with its guards compiled. Get one from `loadPolicy`. */
export class Policy {
	readonly mode: Mode;
	readonly digest: string;
	private readonly exact = new Map<string, ToolEntry[]>();
	private readonly patterns: ToolEntry[] = [];

	constructor(
		/** As it was written. Loading it again gives the same policy. */
		readonly source: JsonObject,
		readonly document: PolicyDocument,
		private readonly guards: Map<ToolEntry | PolicyDocument, Guard[]>,
	) {
		this.mode = document.mode;
		this.digest = digest(source);
		for (const entry of document.tools) {
			if (entry.name.includes('*')) this.patterns.push(entry);
			else this.exact.set(entry.name, [...(this.exact.get(entry.name) ?? []), entry]);
		}
	}

	/** Every entry that applies to a tool. None means that the tool is unlisted. */
	entriesFor(tool: string): readonly ToolEntry[] {
		const exact = this.exact.get(tool) ?? NO_ENTRIES;
		if (this.patterns.length === 0) return exact;
		return [...exact, ...this.patterns.filter(({ name }) => matchesName(name, tool))];
	}

	schemasFor(tool: string): JsonObject[] {
		return this.entriesFor(tool).flatMap(({ schema }) => (schema ? [schema] : []));
	}

	/** The guards of one entry or, given none, the guards for every tool. */
	guardsOf(entry?: ToolEntry): readonly Guard[] {
		return this.guards.get(entry ?? this.document) ?? [];
	}

	/** A tool is a write unless an entry says that it reads, and none says otherwise. */
	effectOf(tool: string): 'write' | 'read' {
		const effects = this.entriesFor(tool).map(({ effect }) => effect);
		return effects.includes('read') && !effects.includes('write') ? 'read' : 'write';
	}

	riskOf(tool: string): Risk {
		let highest = 0;
		for (const { risk } of this.entriesFor(tool)) highest = Math.max(highest, RISKS.indexOf(risk));
		return RISKS[highest];
	}

	allowedDecisionsFor(tool: string): ReviewDecision[] {
		const entries = this.entriesFor(tool);
		return REVIEW_DECISIONS.filter((decision) =>
			entries.every(({ allowedDecisions }) => allowedDecisions.includes(decision)),
		);
	}
}
