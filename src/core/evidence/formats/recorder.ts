import type { JsonObject } from '../../../base/json/value';
import type { Run, Transcript } from '../../run';

interface WaitingCall {
	call: Pick<Run, 'tool' | 'args' | 'id'>;
	isAnswered: boolean;
}

interface Line {
	round: number;
	calls: WaitingCall[];
	next: number;
}

/** Pairs calls with results. Ids repeat in real transcripts, so calls of one id wait in line. */
export class Recorder {
	private readonly runs: Run[] = [];
	private readonly userTexts: string[] = [];
	private readonly lines = new Map<string, Line>();
	private round = 0;
	private turnStart = 0;

	/** The model speaks again. A call left unanswered must not take a later call's result. */
	startRound(): void {
		this.round++;
	}

	startTurn(): void {
		this.startRound();
		this.turnStart = this.runs.length;
	}

	userSays(text: string): void {
		this.userTexts.push(text);
	}

	call(tool: unknown, args: JsonObject, id: string | undefined): void {
		if (typeof tool !== 'string') return;
		const waiting = {
			call: id === undefined ? { tool, args } : { tool, args, id },
			isAnswered: false,
		};
		for (const key of [keyOf(id, undefined), keyOf(undefined, tool)]) {
			const line = this.lines.get(key);
			if (line?.round === this.round) line.calls.push(waiting);
			else this.lines.set(key, { round: this.round, calls: [waiting], next: 0 });
		}
	}

	/** A result that answers no call is dropped: nothing says what it is the result of. */
	answer(id: string | undefined, outcome: Omit<Run, 'tool' | 'args'>, tool?: string): void {
		const line = this.lines.get(keyOf(id, tool));
		// Without an id, a result can only be meant for what the model has just asked.
		if (!line || (id === undefined && line.round !== this.round)) return;
		while (line.calls.at(line.next)?.isAnswered) line.next++;
		const waiting = line.calls.at(line.next);
		if (!waiting) return;
		waiting.isAnswered = true;
		this.runs.push({ ...waiting.call, ...outcome });
	}

	transcript(): Transcript {
		for (const run of this.runs.slice(0, this.turnStart)) run.earlierTurn = true;
		return { runs: this.runs, userTexts: this.userTexts };
	}
}

/** A result names its call's id, or else its tool. With neither, it answers a call that has no id. */
function keyOf(id: string | undefined, tool: string | undefined): string {
	return id === undefined ? `tool ${tool ?? ''}` : `id ${id}`;
}
