const { once: nextEvent } = require('node:events');
const { chatMessage, startN8n, startStage } = require('../../test/support');
const { withProgress } = require('../setup/command');
const { installN8n } = require('../setup/n8n');
const { packPackage } = require('../setup/package');
const { findPostgres } = require('../setup/programs');
const { openConsole } = require('./console');
const { decisionsOf, effectsOf, printLine } = require('./report');
const { SCENES } = require('./scenes');
const { scriptFor } = require('./script');

/**
 * @param {{ once?: boolean }} options
 * @returns {Promise<number>} the exit status
 */
async function runDemo({ once }) {
	await installN8n();
	await findPostgres();
	await packPackage();

	const realModel = modelFromEnvironment();
	const interrupted = new AbortController();
	for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupted.abort());
	const n8n = await withProgress('Starting n8n', () => startN8n({ online: Boolean(realModel) }));
	let stage;
	try {
		stage = await startStage(n8n, realModel);
		const showConsole = await withProgress('Playing a day for the console', () => openConsole(n8n));
		stage.model.play(scriptFor(SCENES, stage));
		console.log(
			realModel
				? `\nThe model is at ${new URL(realModel.url).origin}. Its answers may differ from run to run.`
				: '\nThe model is SCRIPTED: it gives fixed answers. Set OPENAI_BASE_URL to use a real one.',
		);
		console.log('n8n, its nodes and PostgreSQL are real. The shop, Slack and mail are stand-ins.');

		let failures = 0;
		for (const scene of SCENES) {
			if (!interrupted.signal.aborted) failures += await playScene(scene, stage, n8n);
		}
		if (!once && !interrupted.signal.aborted) {
			showConsole();
			await keepOpen(n8n, stage, interrupted.signal);
		}
		return failures > 0 ? 1 : 0;
	} finally {
		await Promise.all([n8n.stop(), stage?.stop()]);
	}
}

function modelFromEnvironment() {
	const { OPENAI_BASE_URL: url, OPENAI_API_KEY: apiKey, OPENAI_MODEL: name } = process.env;
	if (!url) return undefined;
	if (!URL.canParse(url))
		throw new Error('OPENAI_BASE_URL must be a URL, such as http://127.0.0.1:11434/v1');
	// n8n demands a key, and a local server takes any.
	return { url, apiKey: apiKey || 'none', name };
}

/**
 * @param {import('./scenes').Scene} scene
 * @param {import('./scenes').Stage} stage
 * @param {import('./scenes').N8n} n8n
 * @returns {Promise<number>} how many of its executions failed
 */
async function playScene({ example, turns, request = chatMessage, effects }, stage, n8n) {
	const flow = await stage.publish(example);
	console.log(`\n${flow.name}\n${flow.editorUrl}`);
	let failures = 0;
	for (const { message, followUp } of turns) {
		console.log(`\n  "${message}"`);
		stage.reset();
		const first = await flow.run(request(message), stage.headers);
		const early = decisionsOf(first);
		for (const [label, text] of early) printLine(label, text);
		const execution = followUp
			? await followUp({ execution: first, stage, n8n, printLine })
			: first;

		for (const [label, text] of decisionsOf(execution).slice(early.length)) printLine(label, text);
		for (const [label, text] of effectsOf(stage, effects?.(execution))) printLine(label, text);
		if (execution.error) {
			printLine('FAILED', execution.error.message);
			failures++;
		}
	}
	return failures;
}

/**
 * @param {import('./scenes').N8n} n8n
 * @param {import('./scenes').Stage} stage
 * @param {AbortSignal} signal
 */
async function keepOpen({ url, session: { owner } }, { headers }, signal) {
	console.log(`\nThe editor is open at ${url}`);
	printLine('Email', owner.email);
	printLine('Password', owner.password);
	printLine('Header for the webhooks', Object.entries(headers).flat().join(': '));
	console.log(
		"\nSee each workflow's Executions tab, or send one of the messages above in its chat.",
	);
	console.log('Press Ctrl+C to stop. Nothing is kept.');
	if (!signal.aborted) await nextEvent(signal, 'abort');
}

module.exports = { runDemo };
