import type { Location } from '../../path/location';

/** What a command line would do, as far as its text shows. */
export interface ShellFacts {
	/** Every program and builtin that may run, wrappers included. */
	commands: ShellCommand[];
	/** The files that it names, in arguments and in redirects. */
	accesses: Access[];
	/** The URLs that it hands to a program, as far as they are known. */
	urls: string[];
	hazards: Hazard[];
	unknowns: Unknown[];
	/** Why the text could not be read. The other facts are then incomplete. */
	unparsed?: string;
}

export interface ShellCommand {
	/** As written: `ls`, `/bin/ls` or `./build.sh`. */
	program: string;
	/** Its arguments, from the subcommand on if it has one. `…` stands for what is unknown. */
	words: string[];
}

export interface Access {
	/** `name` takes no content, as `ls` and `stat` do. `remove` also covers a move. */
	action: 'name' | 'read' | 'write' | 'remove';
	/** Everything below the path counts too. */
	tree: boolean;
	location: Location;
	/** The word that names it. */
	part: string;
}

export interface Hazard {
	kind: 'forced-delete' | 'destructive' | 'download-run' | 'network' | 'protected';
	part: string;
}

/** Something that only running the command would show. */
export interface Unknown {
	kind:
		| 'program' // which program runs
		| 'script' // the text that a shell is given
		| 'deletion' // whether a delete is recursive and forced
		| 'code' // what code in another language, or a setting, makes a program do
		| 'option' // whether a word is an option that writes or runs something
		| 'environment' // what a name means after a variable, a function or an alias is set
		| 'read' // which file is read
		| 'write'; // which file is written
	part: string;
}
