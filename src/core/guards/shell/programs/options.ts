import { memo } from '../../../../base/collections';
import { GAP, alternatives, knownText, type Word } from '../facts/value';
import { type Form, type Spec } from './specs';

export interface ProgramOption {
	/** Its full spelling. */
	name: string;
	value?: Word;
	afterOperand: boolean;
}

export interface Arguments {
	options: ProgramOption[];
	operands: Word[];
	/** The words that may turn out to be options. */
	doubtful: Word[];
	/** The globs among the options' values. All that one finds but the first are operands. */
	spilled: Word[];
}

interface Declared {
	role: string;
	takes: 'nothing' | 'attached' | 'one' | 'two';
}

export const declaredIn = memo((form: Form & Pick<Spec, 'when'>) => {
	const declared = new Map<string, Declared>();
	const conditions = form.when?.flatMap(({ has = [] }) => has).join(' ') ?? '';
	for (const [role, names] of [['flag', conditions], ...Object.entries(form.options ?? {})]) {
		for (const name of names.split(' ').filter(Boolean)) {
			const mark = ({ '?': 'attached', '+': 'two' } as const)[name.slice(-1)];
			const takes = mark ?? (role === 'flag' ? 'nothing' : 'one');
			declared.set(mark ? name.slice(0, -1) : name, { role, takes });
		}
	}
	return declared;
});

/** Whether a word may be an option that its text does not show. */
export function isDoubtful({ value, splits }: Word): boolean {
	if (splits) return true;
	if (value[0] === '-') return knownText(value.split('=', 1)[0]) === undefined;
	return alternatives(value).some((one) => one[0] === '-' || GAP.test(one.charAt(0)));
}

/** Sorts words as getopt does: with bundled short options, and long ones that are cut short. */
export function parseArguments(words: Word[], spec: Spec): Arguments {
	const declared = declaredIn(spec);
	const parsed: Arguments = { options: [], operands: [], doubtful: [], spilled: [] };
	const isWrapper = spec.style === 'wrapper' || spec.subcommands !== undefined;
	let at = 0;

	function add(name: string, attached: Word | undefined, mayTakeNext = true): void {
		const takes = declared.get(name)?.takes;
		let value = attached;
		const count = takes === 'two' ? 2 : Number(takes === 'one' && !attached && mayTakeNext);
		for (value of words.slice(at, (at += count))) {
			if (value.splits) parsed.doubtful.push(value);
			else if (value.globs) parsed.spilled.push(value);
		}
		parsed.options.push({ name, value, afterOperand: parsed.operands.length > 0 });
	}

	function addLong(word: Word): void {
		const [typed] = word.value.split('=', 1);
		const attached =
			typed === word.value ? undefined : { ...word, value: word.value.slice(typed.length + 1) };
		const names = declared.has(typed)
			? []
			: [...declared.keys()].filter((name) => name.startsWith(typed));
		if (names.length === 0) return add(typed, attached);
		// It may just as well be a flag that is not listed, so it must not hide the next word.
		const start = at;
		for (const name of names) {
			at = start;
			add(name, attached, isWrapper || declared.get(name)?.role !== 'text');
		}
		if (!isWrapper && words[start]?.value.startsWith('-')) at = start;
	}

	function addBundle(word: Word): void {
		const isDashless = word.value[0] !== '-';
		const mayAttach = !isDashless && spec.style !== 'detached';
		for (let index = isDashless ? 0 : 1; index < word.value.length; index++) {
			const name = `-${word.value[index]}`;
			const takes = declared.get(name)?.takes;
			if (!takes) continue;
			const hasRest = takes !== 'nothing' && mayAttach && index + 1 < word.value.length;
			add(name, hasRest ? { ...word, value: word.value.slice(index + 1) } : undefined);
			if (hasRest) return;
		}
	}

	while (at < words.length) {
		const word = words[at++];
		const { value } = word;
		if (value === '--') break;
		if (isDoubtful(word) && !startsWithValue(word, declared)) parsed.doubtful.push(word);
		if (value.startsWith('--') || (value.length > 2 && declared.has(value.split('=', 1)[0])))
			addLong(word);
		else if (value[0] === '-' && value.length > 1) addBundle(word);
		else if (at === 1 && spec.style === 'tar') addBundle(word);
		else if (parsed.operands.push(word) && isWrapper) break;
	}
	parsed.operands = parsed.operands.concat(words.slice(at));
	return parsed;
}

/** In `-n"$count"`, what is unknown can only be the option's value. */
function startsWithValue({ value, splits }: Word, declared: Map<string, Declared>): boolean {
	return !splits && declared.get(value.slice(0, 2))?.takes === 'one';
}
