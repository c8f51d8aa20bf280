import { Writable } from 'node:stream';
import { defineCommand } from '../../src/cli/command';
import { COMMANDS } from '../../src/cli/commands';
import { print } from '../../src/cli/output';
import { ProgressBar } from '../../src/cli/progress';
import { columns, jsonDocument, jsonLine, printable } from '../../src/cli/terminal';
import { version } from '../../package.json';
import { agentGates, capture } from './run-cli';

const command = defineCommand({
	usage: '[--name NAME] [--loud] [FILE]',
	options: { name: { value: 'NAME', help: 'A name' }, loud: { short: 'l', help: 'A switch' } },
	arguments: '[file]',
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

	it('takes what follows -- as an argument, and what follows = as a value', async () => {
		const { stdout } = await agentGates(['echo', '--name=--a', '--', '--help']);
		expect(JSON.parse(stdout)).toEqual({ options: { name: '--a' }, positionals: ['--help'] });
	});

	it('loads no command but the one that is named', async () => {
		const load = jest.spyOn(COMMANDS.check, 'load');
		for (const argv of [['--help'], ['echo', 'check']]) await agentGates(argv);
		expect(load).not.toHaveBeenCalled();
	});

	it('prints its version', async () => {
		expect(await agentGates(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
	});

	it.each(Object.keys(COMMANDS))('lists %s, and gives it a help of its own', async (name) => {
		expect((await agentGates(['--help'])).stdout.replace(/\s+/g, ' ')).toContain(
			COMMANDS[name].summary,
		);
		const help = await agentGates([name, '--help']);
		expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining(`gates ${name} `) });
		expect(await agentGates(['help', name])).toEqual(help);
	});

	it.each([
		[[], 'Usage: agent-gates COMMAND'],
		[['ehco'], 'Did you mean echo?'],
		[['constructor'], "unknown command 'constructor'"],
		[['help', 'ehco'], 'Usage: agent-gates COMMAND'],
		[['echo', '--nmae', 'a'], 'Did you mean --name?'],
		[['echo', '--name'], "'--name <NAME>' argument missing"],
		[['echo', '--name', '--loud'], 'needs a value'],
		[['echo', '--name='], 'needs a value'],
		[['echo', '--loud=no'], "unknown option '--loud=no'"],
		[['echo', '--name', 'a', '--name', 'b'], 'given twice'],
		[['echo', 'a', 'b'], 'too many arguments'],
		[['echo', '--\u001b[2J'], "'--\\u001b[2J'"],
		[['echo', '--stroe=postgres://me:hunter2pass@db/x'], expect.not.stringContaining('hunter2')],
	])('ends %j with status 2 and a message', async (argv, message) => {
		const stderr = typeof message === 'string' ? expect.stringContaining(message) : message;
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
	beforeAll(() => jest.useFakeTimers());
	afterAll(() => jest.useRealTimers());
	const drawn = (stream, elapsed) => {
		const progress = new ProgressBar(stream, 'item');
		jest.advanceTimersByTime(elapsed);
		progress.update(1500, 0.5);
		progress.clear();
		return stream.text;
	};

	it('shows on a terminal, and is erased at the end', () => {
		const text = drawn(capture({ isTTY: true }), 1000);
		expect(text).toContain('[============------------] 50%  1,500 items');
		expect(text.endsWith('\u001b[2K')).toBe(true);
	});

	it('stays out of a pipe, and out of quick work', () => {
		expect(drawn(capture(), 1000) + drawn(capture({ isTTY: true }), 10)).toBe('');
	});
});
