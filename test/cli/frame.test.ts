import { Writable } from 'node:stream';
import { defineCommand } from '../../src/cli/command';
import { COMMANDS } from '../../src/cli/commands';
import { print } from '../../src/cli/output';
import { Progress } from '../../src/cli/progress';
import { columns, jsonDocument, jsonLine, printable } from '../../src/cli/terminal';
import { version } from '../../package.json';
import { agentGates, capture } from './run-cli';

const command = defineCommand({
	usage: '[--name NAME] [--loud] [FILE]',
	options: { name: { value: 'NAME', help: 'A name' }, loud: { short: 'l', help: 'A switch' } },
	maxPositionals: 1,
	async run(input, io) {
		await print(io.stdout, jsonLine(input));
		return 0;
	},
});
COMMANDS.echo = { summary: 'Print the arguments', load: async () => ({ command }) };

const failing = (code) =>
	new Writable({ write: (_chunk, _encoding, done) => done(Object.assign(Error(code), { code })) });

describe('agent-gates', () => {
	it('hands a command its options and arguments', async () => {
		const { status, stdout } = await agentGates(['echo', '-l', '--name', 'a', '-']);
		expect(status).toBe(0);
		expect(JSON.parse(stdout)).toEqual({ options: { loud: true, name: 'a' }, positionals: ['-'] });
	});

	it('prints its version', async () => {
		expect(await agentGates(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
	});

	it.each(Object.keys(COMMANDS))('lists %s, and gives it a help of its own', async (name) => {
		expect((await agentGates(['--help'])).stdout).toContain(COMMANDS[name].summary);
		const help = await agentGates([name, '--help']);
		expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining(`gates ${name} `) });
		expect(await agentGates(['help', name])).toEqual(help);
	});

	it.each([
		[[], 'Usage: agent-gates COMMAND'],
		[['ehco'], 'Did you mean "echo"?'],
		[['constructor'], 'is not a command'],
		[['echo', '--nmae', 'a'], 'Did you mean "--name"?'],
		[['echo', '--name'], '--name needs a value'],
		[['echo', '--name', '--loud'], '--name needs a value'],
		[['echo', '--loud=no'], '--loud takes no value'],
		[['echo', '--name', 'a', '--name', 'b'], 'given twice'],
		[['echo', 'a', 'b'], '"b" is one argument too many'],
	])('ends %j with status 2 and a message', async (argv, message) => {
		const stderr = expect.stringContaining(message);
		expect(await agentGates(argv)).toEqual({ status: 2, stdout: '', stderr });
	});

	it('ends quietly, and not as a success, when the reader has gone', async () => {
		const ended = await agentGates(['echo'], { stdout: failing('EPIPE') });
		expect(ended).toMatchObject({ status: 1, stderr: '' });
	});

	it('reports output that could not be written', async () => {
		const ended = await agentGates(['echo'], { stdout: failing('ENOSPC') });
		expect(ended).toMatchObject({ status: 2, stderr: 'agent-gates: ENOSPC\n' });
	});
});

describe('text for a terminal', () => {
	const hostile = 'a\u001b[2J\u009b\r\n\u202e\u2028é';

	it('escapes controls and direction marks, and keeps letters', () => {
		expect(printable(hostile)).toBe('a\\u001b[2J\\u009b\\u000d\\u000a\\u202e\\u2028é');
	});

	it.each([jsonLine, jsonDocument])('keeps the meaning of JSON (%#)', (format) => {
		expect(format({ hostile })).toMatch(/^[\n -~é]+$/);
		expect(JSON.parse(format({ hostile }))).toEqual({ hostile });
	});

	it('lines up columns', () => {
		expect(
			columns([
				['a', 'b'],
				['ccc', ''],
			]),
		).toEqual(['a    b', 'ccc']);
	});
});

describe('the progress bar', () => {
	const drawn = (stream, elapsed) => {
		let time = 0;
		const progress = new Progress(stream, 'item', () => time);
		time = elapsed;
		progress.update(1500, 0.5);
		progress.clear();
		return stream.text;
	};

	it('shows on a terminal, and is erased at the end', () => {
		expect(drawn(capture({ isTTY: true }), 1000)).toBe(
			'\r\u001b[K[############------------] 50%  1,500 items\r\u001b[K',
		);
	});

	it('stays out of a pipe, and out of quick work', () => {
		expect(drawn(capture(), 1000) + drawn(capture({ isTTY: true }), 10)).toBe('');
	});
});
