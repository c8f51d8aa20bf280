import { grouped } from '../../base/count';
import type { Verdict } from '../../base/finding';
import { markup, type Markup } from '../html';
import { moment, timeText } from './time';

export const VERDICTS: readonly Verdict[] = ['allow', 'review', 'abstain', 'block'];

const MINUTE = 60_000;
/** Each is a multiple of the one before, so bars can be merged as the period turns out longer. */
const STEPS: Array<[name: string, minutes: number]> = [
	['minute', 1],
	['5 minutes', 5],
	['15 minutes', 15],
	['hour', 60],
	['6 hours', 360],
	['day', 1440],
	['7 days', 10_080],
	['28 days', 40_320],
	['364 days', 524_160],
];
const MAX_BARS = 90;
const MIN_SLOTS = 12;

/** Decisions over time, in memory that does not grow with their number. */
export class Chart {
	/** Counts in the order of `VERDICTS`, by the time at which the bar starts. */
	private bars = new Map<number, number[]>();
	private step = 0;
	private first = Infinity;
	private last = -Infinity;

	/** A period is shown whole, in bars no finer than its counts. Without one, the decisions set it. */
	constructor(
		private readonly timeZone = 'UTC',
		period?: { since: number; until: number; grain: 'hour' | 'day' },
	) {
		if (!period) return;
		[this.first, this.last] = [period.since, period.until];
		this.step = STEPS.findIndex(([name]) => name === period.grain);
	}

	add(time: number, verdict: Verdict, count = 1): void {
		this.first = Math.min(this.first, time);
		this.last = Math.max(this.last, time);
		while (this.last - this.first > MAX_BARS * this.width && this.step < STEPS.length - 1) {
			const finer = this.bars;
			this.bars = new Map();
			this.step++;
			for (const [start, counts] of finer) {
				counts.forEach((part, index) => (this.barAt(start)[index] += part));
			}
		}
		this.barAt(time)[VERDICTS.indexOf(verdict)] += count;
	}

	render(): Markup {
		if (this.bars.size === 0) return markup`<p class="empty">There are no decisions to show.</p>`;
		const { width } = this;
		const end = this.startOf(this.last) + width;
		const slots = Math.max(MIN_SLOTS, (end - this.startOf(this.first)) / width);
		const start = end - slots * width;
		const top = Math.max(...[...this.bars.values()].map(sum));
		const bars = [...this.bars].map(([time, counts]) =>
			bar((time - start) / width, timeText(time, this.timeZone), counts, top),
		);
		return markup`<figure class="chart">
<figcaption>Decisions per ${STEPS[this.step][0]}. The highest bar is ${grouped(top)}.
<span class="legend">${VERDICTS.map((verdict) => markup`<span class="${verdict}">${verdict}</span>`)}</span></figcaption>
<svg viewBox="0 0 ${slots} ${top}" preserveAspectRatio="none" role="img" aria-label="Decisions over time, by verdict">${bars}</svg>
<div class="axis">${moment(start, this.timeZone)}${moment(end, this.timeZone)}</div>
</figure>`;
	}

	private get width(): number {
		return STEPS[this.step][1] * MINUTE;
	}

	private startOf(time: number): number {
		return Math.floor(time / this.width) * this.width;
	}

	private barAt(time: number): number[] {
		const start = this.startOf(time);
		if (!this.bars.has(start))
			this.bars.set(
				start,
				VERDICTS.map(() => 0),
			);
		return this.bars.get(start)!;
	}
}

function bar(slot: number, time: string, counts: number[], top: number): Markup {
	const label = VERDICTS.map((verdict, index) => `${counts[index]} ${verdict}`).join(', ');
	const parts = counts.map((count, index) => {
		const y = top - sum(counts.slice(0, index + 1));
		return (
			count > 0 &&
			markup`<rect class="${VERDICTS[index]}" x="${slot + 0.1}" y="${y}" width="0.8" height="${count}"/>`
		);
	});
	return markup`<g><title>${time}: ${label}</title>${parts}</g>`;
}

function sum(counts: number[]): number {
	return counts.reduce((total, count) => total + count, 0);
}
