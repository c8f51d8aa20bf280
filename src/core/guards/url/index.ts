import { z } from 'zod';
import { booleanField, listField } from '../fields';
import { defineGuard } from '../kind';
import { readHostRule } from './hosts';

const host = z
	.string()
	.trim()
	.refine((entry) => readHostRule(entry) !== undefined, {
		message: 'This is not a host. Write one per entry, like api.example.com or *.example.com:8443.',
	});

const scheme = z
	.string()
	.trim()
	.regex(/^[a-z][a-z\d+.-]*(?::|:\/\/)?$/i, 'This is not a scheme. Write it like https.')
	.transform((entry) => entry.toLowerCase().replace(/:.*/, ''));

const path = z
	.string()
	.trim()
	.min(1)
	.refine((entry) => !/:\/\/|[?#]|\*\*./.test(entry), {
		message:
			'This is not a path. Write it like /v1/orders or /users/*/posts, with no host or query.',
	});

export const urlGuard = defineGuard({
	kind: 'url',
	label: 'URL',
	description: 'Limit a URL to listed hosts and paths, and keep it off private networks',
	accepts: 'text',
	unitsPerCharacter: 0.5,
	exampleArgument: 'url',
	fields: {
		hosts: listField(
			{
				label: 'Allowed Hosts',
				description: 'Use *.example.com for subdomains. If empty, any public host passes.',
				placeholder: 'e.g. api.example.com, *.example.org',
			},
			'comma',
			host,
		),
		schemes: listField(
			{
				label: 'Allowed Schemes',
				description: 'If empty, only https passes',
				placeholder: 'e.g. https, http',
			},
			'comma',
			scheme,
		),
		paths: listField(
			{
				label: 'Allowed Paths',
				description: 'Each permits what lies below it too. If empty, any path passes.',
				placeholder: 'e.g. /v1/orders, /v1/users/*/posts',
			},
			'comma',
			path,
		),
		allowPrivate: booleanField(
			{
				label: 'Allow Private Addresses',
				description: 'Whether the URL may lead to this machine or a private network',
			},
			false,
		),
	},
	load: async (options) => (await import('./check')).compileUrlCheck(options),
});
