import { gravest, type Action, type Effect } from '../action';
import type { Mode } from '../decision';
import type { Guard } from '../guards/compile';
import type { JsonObject } from '../../base/json/value';
import type { Expression } from '../rules/facts';
import { digest } from '../../base/digest';
import { matchesName } from '../../base/name-pattern';
import {
	policySchema,
	POLICY_VERSION,
	REVIEW_DECISIONS,
	RISKS,
	type PolicyDocument,
	type ReviewDecision,
	type Risk,
	type ToolEntry,
} from './schema';

const NO_ENTRIES: readonly ToolEntry[] = [];

/**
 * A checked policy, with its guards compiled. Get one from `loadPolicy`.
 * With shared policies, `mode`, `riskOf` and `allowedDecisionsFor` answer for all the layers.
 * `document`, `entriesFor` and `effectOf` answer for its own rules.
 */
export class Policy {
	readonly mode: Mode;
	readonly digest: string;
	/** Each policy that applies, alone: this one's own rules first, then the shared ones. */
	readonly layers: readonly Policy[];
	/** The layers that set the verdict: those that enforce or, if none does, all. */
	readonly deciding: readonly Policy[];
	private readonly exact = new Map<string, ToolEntry[]>();
	private readonly patterns: ToolEntry[] = [];

	constructor(
		/** As it was written. Loading it again gives the same policy. */
		readonly source: JsonObject,
		readonly document: PolicyDocument,
		private readonly guards: Map<ToolEntry | PolicyDocument, Guard[]>,
		private readonly expressions: ReadonlyMap<string, Expression> = new Map(),
		shared: readonly Policy[] = [],
	) {
		this.layers =
			shared.length > 0 ? [new Policy(source, document, guards, expressions), ...shared] : [this];
		this.mode = shared.some(({ mode }) => mode === 'enforce') ? 'enforce' : document.mode;
		this.deciding = this.layers.filter(({ mode }) => mode === this.mode);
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

	/** A tool's entries in all the layers that set the verdict. */
	decidingEntriesFor(tool: string): readonly ToolEntry[] {
		if (this.layers.length === 1) return this.entriesFor(tool);
		return this.deciding.flatMap((layer) => layer.entriesFor(tool));
	}

	schemasFor(tool: string): JsonObject[] {
		return this.entriesFor(tool).flatMap(({ schema }) => (schema ? [schema] : []));
	}

	/** The guards of one entry or, given none, the guards for every tool. */
	guardsOf(entry?: ToolEntry): readonly Guard[] {
		return this.guards.get(entry ?? this.document) ?? [];
	}

	/** The compiled form of an expression of this policy. */
	readonly expression = (source: string): Expression => this.expressions.get(source)!;

	/** Whether an expression of any layer reads one of these variables. */
	reads(...variables: string[]): boolean {
		return this.layers.some(({ expressions }) =>
			[...expressions.values()].some(({ reads }) => variables.some((name) => reads.has(name))),
		);
	}

	/** Whether `unlistedTools` is written in the policy, rather than left at its default. */
	get givesUnlistedTools(): boolean {
		return Object.hasOwn(this.source, 'unlistedTools');
	}

	/** Whether any layer asks where a call's values came from. */
	get tracesOrigin(): boolean {
		return this.layers.some(({ document }) => document.evidence.origin);
	}

	/** The gravest effect that a tool's entries state. */
	statedEffectOf(tool: string): Effect | undefined {
		const stating = this.entriesFor(tool).filter(({ effect }) => effect);
		return stating.length > 0 ? gravest(stating.map(({ effect }) => effect!)) : undefined;
	}

	/** What a call does: the policy's word overrides the action. What nothing tells is a write. */
	effectOf(tool: string, action?: Action): Effect {
		if (this.basisOfEffect(tool, action) === 'policy') return this.statedEffectOf(tool)!;
		// The model writes the arguments, so they cannot make a call count as harmless.
		if (action?.basis === 'arguments' && action.effect === 'read') return 'write';
		return action?.effect ?? 'write';
	}

	/** What tells `effectOf`. A read by `name` is only a guess. */
	basisOfEffect(tool: string, action?: Action): 'policy' | Action['basis'] {
		const stated = this.statedEffectOf(tool);
		// "It reads" speaks of the author's query, command or method, not of what a model makes of it.
		const doesMoreThanStated =
			stated === 'read' &&
			action?.node &&
			action.effectVaries &&
			action.effect !== 'read' &&
			action.basis !== 'name';
		return stated && !doesMoreThanStated ? 'policy' : (action?.basis ?? 'none');
	}

	riskOf(tool: string): Risk {
		let highest = 0;
		for (const { risk } of this.decidingEntriesFor(tool))
			highest = Math.max(highest, RISKS.indexOf(risk));
		return RISKS[highest];
	}

	allowedDecisionsFor(tool: string): ReviewDecision[] {
		const entries = this.decidingEntriesFor(tool);
		return REVIEW_DECISIONS.filter((decision) =>
			entries.every(({ allowedDecisions }) => allowedDecisions.includes(decision)),
		);
	}
}

const BARE = { version: POLICY_VERSION };

/** For a step that has no policy of its own, such as recording an outcome. It permits no call. */
export const NO_RULES = new Policy(BARE, policySchema.parse(BARE), new Map());
