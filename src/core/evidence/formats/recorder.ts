import type { JsonObject } from '../../../base/json/value';
import type { Run, Transcript } from '../../run';

interface Waiting {
	round: number;
	calls: Array<Pick<Run, 'tool' | 'args' | 'id'>>;
	answered: number;
}

/** Pairs calls with results. Ids repeat in real transcripts, so calls of one id wait in line. */
export class Recorder {
	private readonly runs: Run[] = [];
	private readonly userTexts: string[] = [];
	private readonly waiting = new Map<string, Waiting>();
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
		const call = id === undefined ? { tool, args } : { tool, args, id };
		const line = this.waiting.get(id ?? tool);
		if (line?.round === this.round) line.calls.push(call);
		else this.waiting.set(id ?? tool, { round: this.round, calls: [call], answered: 0 });
	}

	/** A result that answers no call is dropped: nothing says what it is the result of. */
	answer(id: string | undefined, outcome: Omit<Run, 'tool' | 'args'>, tool = ''): void {
		const line = this.waiting.get(id ?? tool);
		if (line && line.answered < line.calls.length) {
			this.runs.push({ ...line.calls[line.answered++], ...outcome });
		}
	}

	transcript(): Transcript {
		for (const run of this.runs.slice(0, this.turnStart)) run.earlierTurn = true;
		return { runs: this.runs, userTexts: this.userTexts };
	}
}
