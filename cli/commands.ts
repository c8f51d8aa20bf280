import type { Command } from './command';

interface Entry {
	summary: string;
	/** Imported on use, so that no command pays for another's dependencies. */
	load(): Promise<{ command: Command }>;
}

/** Every command, in the order of the help. */
export const COMMANDS: Record<string, Entry> = {};
