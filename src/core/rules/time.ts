import { parse } from '@marcbachmann/cel-js';
import { LRUCache } from 'lru-cache';
import { quote } from '../../base/text';
import { takeSteps } from './cost';
import { Unevaluable, type Facts } from './facts';
import { isDuration, toTime } from './operators';
import { offsetAt } from './zones';

const DURATION = /^-?(?:\d{1,9}(?:\.\d{1,9})?(?:d|h|m|s|ms|us|ns)){1,7}$/;
const STEPS = { duration: 30, clock: 100 };
const readDuration = parse('duration(text)');

const durations = new LRUCache<string, object>({
	max: 256,
	memoMethod: (text) => {
		const inHours = text.replace(/([\d.]+)d/g, (_, days: string) => `${Number(days) * 24}h`);
		return readDuration({ text: inHours });
	},
});

/** CEL's `duration`, with days too. */
export function durationOf(facts: Facts, text: unknown): unknown {
	if (isDuration(text)) return text;
	if (typeof text !== 'string' || !DURATION.test(text)) {
		throw new Unevaluable(`${quote(text)} is no duration. Write it like 30d, 12h or 1h30m`);
	}
	takeSteps(facts, STEPS.duration);
	return durations.memo(text);
}

/** The time whose UTC fields are those of a clock in the zone. A duration stays as it is. */
export function onLocalClock(facts: Facts, value: unknown, zone: unknown = facts.timeZone) {
	if (isDuration(value)) return value;
	const time = toTime(value).getTime();
	takeSteps(facts, STEPS.clock);
	const offset = typeof zone === 'string' ? offsetAt(zone, time) : undefined;
	if (offset !== undefined) return new Date(time + offset);
	throw new Unevaluable(`${quote(zone)} is no time zone. Write it like Europe/Berlin`);
}
