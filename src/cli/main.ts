#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { runCli } from './run';

// On a long stream, V8 would otherwise grow its space for short-lived objects to about 200 MB,
// and let the rest of the heap reach four times what is alive.
setFlagsFromString('--semi-space-growth-factor=1');
setFlagsFromString('--heap-growing-percent=100');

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
