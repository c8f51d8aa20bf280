import { canonicalJson } from '../../base/digest';
import type { Reading } from './types';
import { unreadable } from './unreadable';

/** Of several places that may hold the proposal, all that do must agree. */
export function theOnly(places: Reading[][]): Reading[] {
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

/** The calls of several tags in a row. A model that repeats a tag means its call once. */
export function eachOnce(tags: Reading[][]): Reading[] {
	const broken = tags.flat().find(({ kind }) => kind === 'unreadable');
	if (broken) return [broken];
	return [...new Map(tags.map((readings) => [callsAsText(readings), readings])).values()].flat();
}
