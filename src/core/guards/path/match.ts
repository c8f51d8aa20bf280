import { normalize } from '../../../base/text';
import { spend } from '../../../base/work';
import { RELATIVE, isAbsolute, type Location } from './location';
import { isGlobstar, isHidden, overlap, parseName, type Name } from './name';

/** How a place stands to a rule: it is `inside` what the rule names, or a folder `above` it. */
export type Relation = 'inside' | 'above' | undefined;

/** Rules ignore letter case and Unicode form, as the file systems of macOS and Windows do. */
export function foldLocation({ anchor, names }: Location): Location {
	const foldText = (text: string) => normalize(text, 'NFKC').toUpperCase().toLowerCase();
	return {
		anchor,
		names: names.map((name) =>
			typeof name === 'string' ? foldText(name) : parseName(foldText(name.text)),
		),
	};
}

export function couldBe(name: Name, ruled: Name): boolean {
	return (typeof name === 'string' || isHidden(name) || !isHidden(ruled)) && overlap(name, ruled);
}

/** Compares folded locations. A relative rule, such as `.aws/credentials`, applies at any depth. */
export function relate(place: Location, rule: Location, matches = couldBe): Relation {
	spend(0.5 + place.names.length * rule.names.length * 0.1);
	const floats = rule.anchor === RELATIVE;
	let { names } = place;
	if (!floats && place.anchor !== rule.anchor) {
		// Enough `..` lead to the root from anywhere, so `../../etc/passwd` counts.
		const climbs = names.lastIndexOf('..') + 1;
		if (isAbsolute(place) || (place.anchor === RELATIVE && climbs === 0)) return undefined;
		names = names.slice(climbs);
		if (typeof names[0] !== 'string') return undefined;
	}
	// Each state is a number of the rule's names that the path so far can stand for.
	let states = skipGlobstars([0], rule.names);
	for (const name of names) {
		if (states.includes(rule.names.length)) return 'inside';
		const next = floats ? [0] : [];
		for (const state of states) {
			if (isGlobstar(name)) {
				for (let to = state; to <= rule.names.length; to++) {
					next.push(to);
					if (to < rule.names.length && !matches(name, rule.names[to])) break;
				}
			} else if (isGlobstar(rule.names[state])) next.push(state);
			else if (matches(name, rule.names[state])) next.push(state + 1);
		}
		if (next.length === 0) return undefined;
		states = skipGlobstars(next, rule.names);
	}
	if (states.includes(rule.names.length)) return 'inside';
	return !floats || states.some((state) => state > 0) ? 'above' : undefined;
}

function skipGlobstars(states: number[], names: Name[]): number[] {
	const all = new Set(states);
	for (const state of all) if (state < names.length && isGlobstar(names[state])) all.add(state + 1);
	return [...all];
}
