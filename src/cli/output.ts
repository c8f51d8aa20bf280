import type { Writable } from 'node:stream';
import type { Io } from './command';
import { printable } from './terminal';

/** The reader has gone, as `head` does. The command ends without a message. */
export class OutputClosed extends Error {}

/**
 * Writes lines, and waits until the stream has taken them, so that a slow reader slows the command
 * and fills no memory. Give it many lines at once where speed matters.
 */
export async function print(stream: Writable, lines: string | readonly string[]): Promise<void> {
	if (typeof lines !== 'string' && lines.length === 0) return;
	await write(stream, `${typeof lines === 'string' ? lines : lines.join('\n')}\n`);
}

/** Tells the person of something that does not end the command. */
export async function warn(io: Io, message: string): Promise<void> {
	await print(io.stderr, printable(`agent-gates: ${message}`));
}

/** As `print`, for text that brings its own line endings. */
export async function write(stream: Writable, text: string): Promise<void> {
	await new Promise<void>((resolve, reject) => {
		stream.write(text, (error?: NodeJS.ErrnoException | null) => {
			if (!error) resolve();
			else reject(error.code === 'EPIPE' ? new OutputClosed() : error);
		});
	});
}
