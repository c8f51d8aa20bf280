import { returned, userTyped } from '../../core/evidence/grounding';
import { outcomeOf, runSucceeded } from '../../core/evidence/outcome';
import { guessAction } from '../../catalogue';
import { runWithAction } from '../../engine/actions';
import { checkSecrets } from '../../core/guards/secrets/check';
import { REDACTED, redactSecrets } from '../../base/secrets/redact';
import type { JsonObject } from '../../base/json/value';
import { loadPolicy } from '../../engine/load-policy';
import type { Policy } from '../../core/policy/policy';
import { POLICY_VERSION } from '../../core/policy/schema';
import { before, type PastCall } from '../past-calls/past-call';
import { Profile, type Sighting } from './profile';
import { groundingFor, guardsFor, placesIn } from './rules';
import { schemaOf } from './schema';

const MOST_TOOLS = 1000;
const FEW_CALLS = 5;
/** A `*` in a name would permit other tools too. */
const LISTABLE_NAME = /^(?!\s)[^*,\p{Cc}]{1,200}(?<!\s)$/u;
/** These say nothing against a call's arguments. */
const NEUTRAL_CODES = /^(?:tool\.(?:unlisted|review)|approval\.required|receipt\.missing)$/;

export interface Draft {
	policy: JsonObject;
	/** What the person should look at. */
	notes: string[];
	learned: number;
	/** Calls that were stopped, broke a rule or failed. */
	skipped: number;
}

/** Learns from past calls one at a time, and drafts a policy that permits calls like them. */
export class Drafter {
	private readonly tools = new Map<string, Profile>();
	private readonly toolsWithSecrets = new Set<string>();
	private skipped = 0;

	private constructor(private readonly blank: Policy) {}

	static async start(): Promise<Drafter> {
		return new Drafter(await loadPolicy({ version: POLICY_VERSION }));
	}

	add(past: PastCall): void {
		const { name, args } = past.call;
		const hasRoom = this.tools.has(name) || this.tools.size < MOST_TOOLS;
		if (!hasRoom || !LISTABLE_NAME.test(name) || !this.isExample(past)) {
			this.skipped++;
			return;
		}
		const profile = this.tools.get(name) ?? new Profile();
		this.tools.set(name, profile);
		const hasSecret =
			'record' in past ? JSON.stringify(args).includes(REDACTED) : checkSecrets(args).length > 0;
		if (hasSecret) this.toolsWithSecrets.add(name);
		profile.add(redactSecrets(args), this.sighting(past));
	}

	async draft(): Promise<Draft> {
		const notes: string[] = [];
		const tools: JsonObject[] = [];
		let learned = 0;
		for (const [name, profile] of [...this.tools].sort(([a], [b]) => (a < b ? -1 : 1))) {
			tools.push(await this.draftTool(name, profile, notes));
			learned += profile.total;
		}
		const guards = this.toolsWithSecrets.size === 0 ? { guards: [{ kind: 'secrets' }] } : undefined;
		const policy = { version: POLICY_VERSION, ...guards, tools };
		return { policy, notes, learned, skipped: this.skipped };
	}

	private async draftTool(name: string, profile: Profile, notes: string[]): Promise<JsonObject> {
		const reads = guessAction(name, {}).effect === 'read';
		const guards: JsonObject[] = [];
		const grounded = [];
		if (profile.total < FEW_CALLS)
			notes.push(`${name}: It had few calls, so its rules are a guess.`);
		if (this.toolsWithSecrets.has(name)) {
			notes.push(`${name}: Its calls held secrets, so it has no secrets guard.`);
		} else if (this.toolsWithSecrets.size > 0) guards.push({ kind: 'secrets' });

		for (const place of placesIn(profile)) {
			const note = (text: string) => notes.push(`${name}, ${place.argument}: ${text}`);
			if (schemaOf(place.profile).enum) note('Only the values seen so far pass. Add any others.');
			guards.push(...(await guardsFor(place, note)));
			// A lookup is how an identifier gets checked, so only a write needs one before it.
			if (!reads) grounded.push(...groundingFor(place, note));
		}
		return {
			name,
			...(reads && { effect: 'read' }),
			schema: schemaOf(profile),
			...(guards.length > 0 && { guards }),
			...(grounded.length > 0 && { evidence: { grounded } }),
		};
	}

	private isExample(past: PastCall): boolean {
		if ('transcript' in past) {
			return (
				outcomeOf(runWithAction(past.transcript.runs[past.position]), this.blank).failure !==
				'error'
			);
		}
		const { verdict, reasons = [] } = past.record;
		return verdict !== 'block' && reasons.every(({ code }) => NEUTRAL_CODES.test(code));
	}

	private sighting(past: PastCall): Sighting {
		const { conversation } = past;
		if ('record' in past) return { conversation };
		const earlier = before(past.transcript, past.position);
		const origin = (identifier: string | number) => {
			const isResult = earlier.runs.some(
				(run) => runSucceeded(runWithAction(run), this.blank) && returned(run, identifier),
			);
			return isResult ? 'result' : userTyped(earlier, identifier) ? 'user' : 'unknown';
		};
		return { conversation, origin };
	}
}
