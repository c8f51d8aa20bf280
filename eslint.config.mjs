import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { configWithoutCloudSupport } from '@n8n/node-cli/eslint';
import globals from 'globals';

/** n8n applies these to TypeScript only. Here the scripts keep them too. */
const communityRules = configWithoutCloudSupport.find(
	({ plugins }) => plugins?.['@n8n/community-nodes'],
);

const N8N = ['n8n-*', '@n8n/*', '@langchain/*'];
const INPUT_OUTPUT = [
	...builtinModules.filter(
		(name) => !['crypto', 'path', 'path/posix', 'url', 'util', 'vm'].includes(name),
	),
	'sqlite',
	'pg',
];

/**
 * Holds the direction of imports, be they static or lazy.
 * @param {string} folder
 * @param {{ folders: string[], packages?: string[] }} refused `*` ends a package's name
 */
function layer(folder, { folders, packages = [] }) {
	const anyOf = (names) => `(${names.join('|').replaceAll('/', '\\x2F').replaceAll('*', '.*')})`;
	const importing = (pattern) =>
		`:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)[source.value=/${pattern}/]`;
	const refusedPackages = {
		selector: importing(`^(node:)?${anyOf(packages)}$`),
		message: `${folder}/ must work without this module. Pass in what it needs from a higher layer.`,
	};
	const zone = {
		target: folder,
		from: [...folders, 'test', 'scripts', 'bench'],
		message: 'Imports point one way: nodes, cli and library, then store, then core.',
	};
	return {
		files: [`${folder}/**/*.ts`],
		rules: {
			'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: [zone] }],
			...(packages.length > 0 && { 'no-restricted-syntax': ['error', refusedPackages] }),
		},
	};
}

export default [
	...configWithoutCloudSupport,
	{ ignores: ['coverage', '.packed', 'test/fixtures'] },

	layer('core', {
		folders: ['store', 'library', 'cli', 'nodes', 'credentials'],
		packages: [...N8N, ...INPUT_OUTPUT],
	}),
	layer('store', { folders: ['library', 'cli', 'nodes', 'credentials'], packages: N8N }),
	layer('library', { folders: ['cli', 'nodes', 'credentials'], packages: N8N }),
	layer('cli', { folders: ['nodes', 'credentials'], packages: N8N }),
	layer('nodes', { folders: ['cli'] }),
	layer('credentials', { folders: ['cli'] }),
	{
		files: ['core/**/*.ts'],
		rules: {
			'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'process'],
			'no-restricted-properties': [
				'error',
				{ object: 'Date', property: 'now', message: 'The clock is passed in.' },
			],
		},
	},

	{
		files: ['**/*.{js,mjs}'],
		plugins: communityRules.plugins,
		languageOptions: { globals: globals.node },
		rules: { ...js.configs.recommended.rules, ...communityRules.rules },
	},
	{ files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },

	// What follows is turned off, each rule where it does not fit.
	{
		files: ['package.json'],
		rules: {
			// The guards use real parsers. Only n8n Cloud's verification forbids dependencies.
			'@n8n/community-nodes/no-runtime-dependencies': 'off',
			// `prepare` builds an install from a git URL. The packed package needs no script.
			'@n8n/community-nodes/no-forbidden-lifecycle-scripts': 'off',
			// Whoever publishes the package adds their own name and address.
			'@n8n/community-nodes/require-homepage': 'off',
			'@n8n/community-nodes/valid-author': 'off',
			'n8n-nodes-base/community-package-json-author-missing': 'off',
		},
	},
	{
		files: ['credentials/*.ts'],
		rules: {
			// The rule cannot follow `testedBy` into nodes/shared/store.ts. A real n8n tests the buttons.
			'@n8n/community-nodes/credential-test-required': 'off',
			// It does not know that retired keys are private keys.
			'@n8n/community-nodes/credential-unnecessary-password': 'off',
		},
	},
	{
		files: ['nodes/**/*.node.ts'],
		// An agent must not get to choose whether it passes a gate.
		rules: { '@n8n/community-nodes/node-usable-as-tool': 'off' },
	},
	{
		files: ['nodes/ProtectTools/ProtectTools.node.json'],
		// The list at an agent's Tool connector shows only the category AI.
		rules: { '@n8n/community-nodes/valid-node-categories': 'off' },
	},
	{
		files: ['test/**/*.ts'],
		// The resolver looks for `NAME.js.d.ts` in this package's exports.
		rules: { 'import-x/no-unresolved': ['error', { ignore: ['^@modelcontextprotocol/sdk/'] }] },
	},
	{
		files: ['**/*.{ts,js,mjs}'],
		ignores: ['nodes/**', 'credentials/**'],
		// This code runs without n8n, so it cannot throw n8n's errors.
		rules: { '@n8n/community-nodes/require-node-api-error': 'off' },
	},
	{
		files: ['{test,scripts,bench}/**/*.{ts,js,mjs}'],
		// These start the command, npm and real servers as child processes. None of it is shipped.
		rules: { '@n8n/community-nodes/no-dangerous-functions': 'off' },
	},
];
