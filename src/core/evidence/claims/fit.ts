import { memo } from '../collections';
import grammar from '../data/en/claims.json';
import { argumentLeaves, resultLeaves } from '../result/leaves';
import type { Run } from '../../run';
import { readToolName } from '../tools';
import { lemma } from '../verbs';
import { nameWords } from '../words';
import type { Claim } from './detect';
import { WORDS } from './grammar';

const MAX_LABEL_LENGTH = 40;

const lemmasOf = memo((claim: Claim) => {
	const words = claim.clauses.flatMap((clause) => clause.words);
	const meaningful = words.filter(
		(word) => !WORDS.determiners.has(word) && !WORDS.prepositions.has(word),
	);
	return new Set([...meaningful, claim.verb.base, ...claim.bases].map(lemma));
});

/** The words in a run's keys and short values, as `cancel` in `{ "status": "cancelled" }`. */
const vocabularyOf = memo((run: Run) => {
	const labels = new Set<string>();
	for (const { key, text, value } of [...argumentLeaves(run), ...resultLeaves(run)]) {
		if (value) labels.add(key);
		// A long argument is a message's body, but a statement starts with its verb.
		labels.add(text.length <= MAX_LABEL_LENGTH && !PROSE_KEY.test(key) ? text : firstWordOf(text));
	}
	return new Set([...labels].flatMap(nameWords).map(lemma));
});

const PROSE_KEY = /^(?:subject|title|body|text|note|comment|reason|summary|description)$/;
const firstWordOf = (text: string) => /^[A-Z]{4,10}\b/.exec(text)?.[0] ?? '';

/** Whether a write is the kind of action that a claim names. A name that tells nothing fits any. */
export function fits(run: Run, claim: Claim): boolean {
	if (isForAnotherThing(run, claim)) return false;
	const { kinds } = claim.verb;
	const theirs = readToolName(run.tool).verb?.kinds ?? [];
	const isAlike =
		kinds.length === 0 || theirs.length === 0 || theirs.some((kind) => kinds.includes(kind));
	return isAlike || speaksOf(run, claim);
}

/** The sorts of thing that are told apart, each with the other words for it. */
const THINGS = new Map(
	grammar.things.flatMap((names) =>
		names.filter((name) => !WORDS.vagueThings.has(name)).map((name) => [name, names]),
	),
);

/** `delete_event` does not back "I've deleted the file", unless the run speaks of a file. */
function isForAnotherThing(run: Run, { object, verb }: Claim): boolean {
	const names = THINGS.get(lemma(object.at(-1) ?? ''));
	// Anything can be saved in a file or a note, and a write of any sort may charge a card.
	if (!names || WORDS.keeping.has(verb.base)) return false;
	if (verb.kinds.every((kind) => WORDS.consequences.has(kind))) return false;
	const { lemmas } = readToolName(run.tool);
	// Without its arguments, nothing tells which of a record's fields a run changed.
	if (argumentLeaves(run).length === 0 || ![...lemmas].some((word) => THINGS.has(word)))
		return false;
	const words = [...names, ...object.filter((word) => !WORDS.determiners.has(word))].map(lemma);
	return !words.some((word) => lemmas.has(word) || vocabularyOf(run).has(word));
}

/** Whether a run's tool, arguments or result name the action that is claimed. */
export function speaksOf(run: Run, claim: Claim): boolean {
	const { lemmas } = readToolName(run.tool);
	return actionsOf(claim).some((action) => lemmas.has(action) || vocabularyOf(run).has(action));
}

function actionsOf({ verb, bases }: Claim): string[] {
	return (bases.includes(verb.base) ? bases : [verb.base]).map(lemma);
}

/** How many words of a tool's name a claim uses. */
export function affinity(tool: string, claim: Claim): number {
	return [...readToolName(tool).lemmas].filter((word) => lemmasOf(claim).has(word)).length;
}

/** Whether a tool exists to do just what a claim says, as `send_email` for "an email was sent". */
export function isMadeFor(tool: string, claim: Claim): boolean {
	const { lemmas, verb } = readToolName(tool);
	const action = actionsOf(claim).find((word) => lemmas.has(word));
	if (action === undefined) return false;
	// `update_payment` pays nothing.
	if (verb?.kinds.join() === 'change' && action !== lemma(verb.base)) return false;
	// Many tools send or create, and their objects tell them apart. Few refund.
	const isCommon = WORDS.commonActions.has(action) && verb !== undefined && lemmas.size > 1;
	return !isCommon || affinity(tool, claim) > 1;
}
