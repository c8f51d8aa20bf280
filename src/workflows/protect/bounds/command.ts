import { loadShellReader } from '../../../core/guards/shell/facts';
import { fill, isChosen } from '../../graph/choices';
import { SAMPLE, unique, type Bounder } from './bound';
import { openQuote, shapeGuards } from './shape';

const ESCAPED = /\\[^]/;
/** Neither can be an option, a path, a host or more shell. */
const WORD = String.raw`[\pL\pN_][\pL\pN_-]*`;
const PROSE = String.raw`${WORD}(?:[.,:?!]?\s+${WORD})*[.?!]?`;
/** The end of a word that the author began, such as the name after `/data/`. */
const WORD_END = String.raw`${WORD}(?:\.${WORD})*`;

/** Keeps a command in the shape of its template, with plain words where the model has a say. */
export const boundCommands: Bounder = async (choices, isTool) => {
	if (choices.length !== 1 || !isChosen(choices[0])) return undefined;
	const [choice] = choices;
	const facts = (await loadShellReader())(fill(choice, ({ chosen }) => (chosen ? SAMPLE : 'x')));
	const programs = unique(facts.commands.map(({ program }) => program));
	const picksTarget =
		[...programs, ...facts.urls.map((url) => url.split('/', 3).join('/'))].some(isOpen) ||
		facts.accesses.some(
			({ action, part }) => action !== 'name' && part.replace(/^["']/, '').startsWith(SAMPLE),
		);
	if (facts.unparsed || facts.hazards.length > 0 || facts.unknowns.length > 0 || picksTarget)
		return undefined;

	const takers = facts.commands.filter(({ words }) => words.some(isOpen));
	const onlyPrints = takers.length > 0 && takers.every(({ program }) => program === 'echo');
	const shape = shapeGuards(choice, isTool, (slot, before) => {
		if (!slot.chosen) return `[^'"\`$;&|<>()\\n\\\\]*`;
		if (/\/[\w.-]*$/.test(before)) return WORD_END;
		const mark = openQuote(before, ESCAPED);
		if (mark && onlyPrints) return `[^${mark}$\`\\\\]*`;
		return mark ? PROSE : WORD;
	});
	return (
		shape && {
			guards: shape.map((guard) => ({ ...guard, onFail: 'review' })),
			permits: 'that command, with plain words from the model',
		}
	);
};

function isOpen(text: string): boolean {
	return text.includes(SAMPLE);
}
