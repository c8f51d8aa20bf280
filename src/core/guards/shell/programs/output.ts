import { lookUp } from '../facts/scope';
import {
	BELOW,
	DOWNLOADED,
	INHERITED,
	NUMBER,
	UNKNOWN,
	alternatives,
	baseName,
	exactly,
	isFileList,
	oneOf,
	opaque,
	type Value,
} from '../facts/value';
import { optionValue, type Invocation } from './invocation';

type Printer = (invocation: Invocation) => Value | undefined;

export const TEMPORARY_FILE = '/tmp/tmp.XXXXXXXXXX';

/** The files that a search of some folders finds. */
export function foundFiles(folders: Value[], patterns: Value[] = []): Value {
	const starts = folders.length > 0 ? folders : ['.'];
	return oneOf(
		starts.flatMap((start) =>
			['', ...patterns].map((name) => `${start}${BELOW}${name && `/${name}`}`),
		),
	);
}

const valuesOf = ({ operands }: Invocation) => operands.map(({ value }) => value);

/** What is known of the output of the programs that often feed `$(…)` and xargs. */
export const PRINTERS: Record<string, Printer> = {
	unknown: () => undefined,
	number: ({ files }) => (files.length === 0 ? NUMBER : undefined),
	count: ({ files }) =>
		files.length < 2 && files.every(({ value }) => exactly(value)) ? NUMBER : undefined,
	/** A short name that the command line has no say in, such as the user's. */
	name: () => '*',
	input: ({ operands, options, input }) =>
		operands.length + options.length === 0 ? input : undefined,
	/** The path of a program, which is in some folder on the PATH. */
	program: (invocation) => {
		const [name, other] = valuesOf(invocation);
		return /^[\w.+-]+$/.test(name ?? '') && !other ? `${INHERITED}/${name}` : undefined;
	},
	found: ({ files }) => foundFiles(files.map(({ value }) => value)),
	listing: (invocation) =>
		oneOf([`*${BELOW}`, ...valuesOf(invocation).map((value) => value + BELOW)]),
	/** Some of the lines of its input. */
	lines: ({ files, input }) => (files.length === 0 && isFileList(input) ? input : undefined),
	/** The name of a commit. `git rev-parse` prints back whatever it does not understand. */
	revision: ({ args }) => {
		const isPlain = args.every(({ value }) =>
			/^(?:--short|--verify|--abbrev-ref|\w[\w\\~^-]*|origin\/\w+)$/.test(value),
		);
		return isPlain ? '*' : undefined;
	},
	download: ({ context, operands, options }) => {
		for (const word of [...operands, ...options.map(({ value }) => value)]) {
			if (word && word.value !== '-') context.downloads.add(baseName(word.value));
		}
		return DOWNLOADED;
	},
	date: ({ operands }) => {
		const format = exactly(operands[0]?.value ?? '');
		if (!format?.startsWith('+') || !/^(?:%[YymdHMSsNFTj]|[\w.:-])*$/.test(format.slice(1)))
			return undefined;
		return format.slice(1).replace(/%./g, NUMBER);
	},
	basename: (invocation) => {
		const [path, suffix = ''] = valuesOf(invocation);
		if (path === undefined || invocation.options.length > 0) return undefined;
		const names = alternatives(path).map((one) => (one.endsWith(BELOW) ? '*' : baseName(one)));
		if (!names.every((name) => name.endsWith(suffix) && !/[\\[]/.test(suffix))) return undefined;
		return oneOf(names.map((name) => name.slice(0, name.length - suffix.length)));
	},
	dirname: (invocation) => {
		const paths = valuesOf(invocation);
		if (paths.length !== 1 || !/^[\w./*-]*[\w*]$/.test(paths[0])) return undefined;
		return (
			paths[0].slice(0, Math.max(0, paths[0].lastIndexOf('/'))) || (paths[0][0] === '/' ? '/' : '.')
		);
	},
	temporary: (invocation) => {
		const isPlain =
			invocation.operands.length === 0 && !optionValue(invocation, '-p', '--tmpdir', '--suffix');
		return isPlain && lookUp(invocation.context.scope, 'TMPDIR') === INHERITED
			? TEMPORARY_FILE
			: UNKNOWN;
	},
};

export function printedBy(printer = 'unknown', invocation: Invocation): Value {
	const { input, context, files } = invocation;
	if (files.some(({ value }) => context.downloads.has(baseName(value)))) return DOWNLOADED;
	const explains = invocation.options.some(
		({ name }) => '--help'.startsWith(name) || '--version'.startsWith(name),
	);
	return (
		PRINTERS[explains ? 'unknown' : printer](invocation) ?? opaque([input, ...valuesOf(invocation)])
	);
}
