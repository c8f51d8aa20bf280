import { LRUCache } from 'lru-cache';
import { memo } from '../../../../base/collections';
import { memoInSteps, type Steps } from '../../../../base/steps';
import type { Run } from '../../../run';
import { sensesOf } from '../../language';
import type { Sense } from '../../language/lexicon';
import { argumentLeaves, resultLeaves } from '../../result/leaves';
import { nameWords } from '../../words';
import { traitsOf } from '../claim';
import commands from './commands.json';

/** What a run or a tool does, in the terms of a claim. */
export interface Work {
	/** Empty where nothing tells. */
	deeds: string[];
	things: string[];
	/** Of the words in its name. */
	stems: ReadonlySet<string>;
}

const MAX_NAME_LENGTH = 200;
const MAX_LABEL_LENGTH = 40;
const PROSE_KEY = /^(?:subject|title|body|text|message|note|comment|reason|summary|description)$/i;
const COMMANDS = new Map(Object.entries(commands));

/** Enough of a word to match "reserva" with `reservation`, and "orders" with `order`. */
export function shortStem(word: string): string {
	return word.toLowerCase().replace(/s$/, '').slice(0, 5);
}

const byName = new LRUCache<string, Work>({
	max: 1024,
	memoMethod: (name) => workIn(nameWords(name)),
});

/** What a tool's name has in common with claims. Whether it writes is the catalogue's to say. */
export function workOfTool(name: string): Work {
	return byName.memo(name.slice(0, MAX_NAME_LENGTH));
}

export const workOf = memo((run: Run): Work => {
	const named = workOfTool(run.tool);
	const { verb, object = '', basis } = run.action ?? {};
	const stated = workIn(verb === undefined ? [] : nameWords(`${verb} ${object}`));
	// A node can be given any name, so what the node itself does comes first.
	const isFact = basis !== 'name' && stated.deeds.length > 0;
	const deeds = deedsOfCommand(run) ?? (isFact ? stated.deeds : [...named.deeds, ...stated.deeds]);
	return {
		deeds:
			deeds.includes('draft') && !deeds.includes('delete') && verb !== 'send' ? ['draft'] : deeds,
		things: [...named.things, ...stated.things],
		stems: new Set([...named.stems, ...stated.stems]),
	};
});

function workIn(words: string[]): Work {
	const senses = sensesOf(words);
	const deedOf = ({ forms }: Sense) => forms.infinitive ?? [];
	// In `cancel_order` and `email_delete`, a word that could be either is the object.
	const plain = senses.filter(({ thing, noun }) => !thing && !noun).flatMap(deedOf);
	const verbs = plain.length > 0 || words.length < 2 ? plain : senses.slice(0, 1).flatMap(deedOf);
	// `create_refund` refunds, and `update_payment` pays nothing.
	const objectTells = verbs.every((deed) => traitsOf(deed).light === true || deed === 'send');
	const nouns = objectTells ? senses.flatMap(({ noun }) => noun ?? []) : [];
	const things = senses.flatMap(({ thing }) => thing ?? []);
	const deeds = [...verbs, ...nouns].filter((deed) => traitsOf(deed).kinds.length > 0);
	if (deeds.includes('create') && things.includes('message')) deeds.push('send');
	return { deeds, things, stems: new Set(words.map(shortStem)) };
}

/** What a command line does, if each of its programs is a known one. */
function deedsOfCommand(run: Run): string[] | undefined {
	const given = run.action?.roles ?? run.action?.likelyRoles;
	const command = given?.find(({ role }) => role === 'command')?.value;
	if (typeof command !== 'string' || /[^2]>|[`$]/.test(command)) return undefined;
	const deeds = command.split(/&&|[;|\n]+/).map((part) => {
		const [program, first] = part
			.trim()
			.replace(/^sudo /, '')
			.split(' ', 2);
		return COMMANDS.get(`${program} ${first}`) ?? COMMANDS.get(program);
	});
	return deeds.every((deed) => deed !== undefined) ? deeds : undefined;
}

/** What a run's keys and short values speak of, as `cancel` in `{ "status": "cancelled" }`. */
export const spokenIn = memoInSteps(function* (run: Run) {
	const labels = new Set<string>();
	for (const { key, text, value } of [...argumentLeaves(run), ...resultLeaves(run)]) {
		if (value) labels.add(key);
		if (text.length <= MAX_LABEL_LENGTH && !PROSE_KEY.test(key)) labels.add(text);
		yield;
	}
	const words = yield* wordsOfNames(labels);
	const senses = sensesOf(words);
	const deedOf = ({ forms, noun, thing }: Sense) =>
		forms.participle ?? noun ?? (thing ? [] : (forms.infinitive ?? []));
	return {
		deeds: new Set(senses.flatMap(deedOf)),
		things: new Set(senses.flatMap(({ thing }) => thing ?? [])),
	};
});

/** Each word that some of the names have, once. */
export function* wordsOfNames(names: Iterable<string>): Steps<string[]> {
	const words = new Set<string>();
	for (const name of names) {
		for (const word of nameWords(name)) words.add(word);
		yield;
	}
	return [...words];
}
