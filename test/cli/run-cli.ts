import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { runCli } from '../../src/cli/run';

/** A stream that keeps what is written to it in `text`. */
export function capture(properties = {}) {
	const stream = Object.assign(
		new Writable({
			write(chunk, _encoding, done) {
				stream.text += chunk;
				done();
			},
		}),
		{ text: '', ...properties },
	);
	return stream;
}

/** Runs `agent-gates` in this process. `stdin` is text, bytes or a stream. */
export async function agentGates(argv, { stdin = '', ...overrides }: Record<string, unknown> = {}) {
	const io = {
		stdin: stdin instanceof Readable ? stdin : Readable.from([Buffer.from(stdin as string)]),
		stdout: capture(),
		stderr: capture(),
		env: {},
		...overrides,
	};
	const status = await runCli(argv, io);
	return { status, stdout: io.stdout.text, stderr: io.stderr.text };
}

export const jsonLines = (text) => (text.match(/.+/g) ?? []).map((line) => JSON.parse(line));

/** A folder that is removed after the file's tests. `write` answers with the file's path. */
export function scratchFolder() {
	const path = mkdtempSync(join(tmpdir(), 'agent-gates-'));
	afterAll(() => rmSync(path, { recursive: true, force: true }));
	const write = (name, content) => {
		const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
		writeFileSync(join(path, name), isRaw ? content : JSON.stringify(content));
		return join(path, name);
	};
	return { path, write };
}
