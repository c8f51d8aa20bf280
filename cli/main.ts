#!/usr/bin/env node
import { runCli } from './run';

const { argv, stdout, stderr, env } = process;
const io = {
	// Opened only by a command that reads it.
	get stdin() {
		return process.stdin;
	},
	stdout,
	stderr,
	env,
};

void runCli(argv.slice(2), io).then((status) => {
	process.exitCode = status;
});
