import archivers from '../data/archivers.json';
import builtins from '../data/builtins.json';
import destroyers from '../data/destroyers.json';
import git from '../data/git.json';
import interpreters from '../data/interpreters.json';
import network from '../data/network.json';
import readers from '../data/readers.json';
import wrappers from '../data/wrappers.json';
import writers from '../data/writers.json';

/** What a program does with its arguments. The roles are the keys of `WORD_ROLES` in roles.ts. */
export interface Form {
	/**
	 * For each role, the options that take a value in it. `-i?` takes one only when it is
	 * attached, `--arg+` takes a name first, and those under `flag` take none.
	 */
	options?: Record<string, string>;
	/** The role of each operand. One that ends in `...` takes as many as the others leave. */
	operands?: string[];
	/** The role of the working folder. */
	here?: string;
	/** The role of the working folder when no operand names a file. */
	hereByDefault?: string;
	/** A kind of hazard. */
	hazard?: string;
	/** It runs code that the command line does not show. */
	opaque?: boolean;
	/** A key of `PRINTERS` in output.ts. */
	prints?: string;
}

/** A form that replaces parts of the plain one. */
export interface Variant extends Form {
	/** It applies when one option of each of these lists is given. */
	has?: string[];
	/** It applies from this number of operands on. */
	from?: number;
}

export interface Spec extends Form {
	/**
	 * `wrapper`: options end at the first operand. `tar`: the first word needs no dash.
	 * `detached`: a value is always the next word. `subcommands`: an entry of `programs` is
	 * compared with what follows the options.
	 */
	style?: string;
	when?: Variant[];
	/** `*` stands for the others. */
	subcommands?: Record<string, Spec>;
}

/** The keys of a table are lists of names, with spaces between them. */
export function byName<Entry>(table: Record<string, Entry>): Map<string, Entry> {
	return new Map(
		Object.entries(table).flatMap(([names, entry]) =>
			names.split(' ').map((name) => [name, entry]),
		),
	);
}

export const TABLES: Array<Record<string, Spec>> = [
	archivers,
	builtins,
	destroyers,
	git,
	interpreters,
	network,
	readers,
	wrappers,
	writers,
];
const SPECS = new Map(TABLES.flatMap((table) => [...byName(table)]));

/** The name that a program is known by: `/bin/RM` is `rm`, `python3.12` is `python`. */
export function familyOf(program: string): string {
	const name = program.slice(program.lastIndexOf('/') + 1).toLowerCase();
	return SPECS.has(name) ? name : (/^[a-z]+(?=[\d.]+$|\.exe$)|^mkfs(?=\.)/.exec(name)?.[0] ?? name);
}

export function specOf(family: string): Spec | undefined {
	return SPECS.get(family);
}
