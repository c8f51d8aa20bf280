import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ROOT, run } from '../../scripts/setup/command';
import { startModel, waitFor } from '../support';
import { email } from '../support/replies';

const env = { ...process.env, OPENAI_BASE_URL: '' };

describe('npm run demo -- --once', () => {
	let output;
	beforeAll(async () => {
		output = await run('npm', ['run', 'demo', '--', '--once'], { cwd: ROOT, env });
	});

	const paragraphAbout = (message) => output.split('\n\n').find((text) => text.includes(message));

	test('says that the model is scripted', () => {
		expect(output).toContain('The model is SCRIPTED');
	});

	test('shows a call that passes all three gates and has its effect', () => {
		const lines = paragraphAbout('My teapot').split('\n').slice(1);

		expect(lines.map((line) => line.trim().split(/ {2,}/))).toEqual([
			['Require Counter-Position', 'Allowed: refund'],
			['Evidence Gate', 'Allowed: refund'],
			['Enforce Tool Call', 'Allowed: refund'],
			['Side effect', 'POST /refunds {"order_id":"A1001","amount":40}'],
		]);
	});

	test('shows a blocked call that has no effect and is escalated', () => {
		expect(paragraphAbout('The espresso machine')).toMatch(
			/Enforce Tool Call +Blocked: refund.*\n +Side effect +none\n +Messages sent +Slack .*email/,
		);
	});

	test('shows a call that waits for a person, and has its effect once approved', () => {
		expect(paragraphAbout('The grinder')).toMatch(
			/Needs review: refund[^]*Approval Checkpoint +Approved: refund, by Ann\n +Side effect +POST/,
		);
	});

	test('has an answer in its script for every request', () => {
		expect(output).not.toContain('I am a scripted model');
	});
});

test('the demo asks the model at OPENAI_BASE_URL, and keeps the editor open until Ctrl+C', async () => {
	// An output parser fails its execution on prose.
	const wantsFields = ({ tools = [] }) => JSON.stringify(tools).includes('"subject"');
	const model = await startModel((request) =>
		wantsFields(request) ? email('ada@example.com', 'Hello.') : 'Hello from elsewhere.',
	);
	const demo = spawn(process.execPath, ['scripts/demo.js'], {
		cwd: ROOT,
		env: { ...env, OPENAI_BASE_URL: model.url, OPENAI_API_KEY: '', OPENAI_MODEL: 'my-model' },
	});
	let output = '';
	for (const stream of [demo.stdout, demo.stderr]) stream.on('data', (text) => (output += text));
	try {
		await waitFor('the demo', () => output.includes('Ctrl+C') || demo.exitCode !== null, 280_000);
		expect(output).toContain('Hello from elsewhere.');
		expect(output).not.toContain('SCRIPTED');
		expect(model.requests[0].model).toBe('my-model');
		const [, editor] = /The editor is open at (\S+)/.exec(output);
		expect((await fetch(editor)).status).toBe(200);
		const [, url, user, password] = /console is open at (\S+)\s+User +(\S+)\s+Password +(\S+)/.exec(
			output,
		);
		const headers = { authorization: `Basic ${btoa(`${user}:${password}`)}` };
		expect(await (await fetch(`${url}rules`, { headers })).text()).toContain('Large refunds');

		demo.kill('SIGINT');

		expect(await once(demo, 'exit')).toEqual([0, null]);
		await expect(fetch(editor)).rejects.toThrow('fetch failed');
	} finally {
		demo.kill('SIGKILL');
		await model.stop();
	}
});
