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

/** From the top down. A folder imports only from the rows below its own. */
const LAYERS = [
	['nodes', 'credentials'],
	['src/cli'],
	['src/library'],
	['src/web'],
	['src/workflows'],
	['src/engine'],
	['src/store'],
	['src/catalogue'],
	['src/core'],
	['src/base'],
];

/** The same inside `core`, so that its parts form no loop. */
const CORE_LAYERS = [
	['trail'],
	['record.ts', 'summary.ts', 'receipt', 'judge'],
	['tool-call', 'limits', 'counter-position'],
	['evidence'],
	['policy'],
	['guards'],
	['rules'],
	['decision.ts'],
	['proposal'],
	['run.ts'],
	['action.ts'],
].map((row) => row.map((part) => `src/core/${part}`));

/** @param {string[][]} rows */
function zonesOf(rows) {
	return rows.slice(1).map((target, index) => ({
		target,
		from: rows.slice(0, index + 1).flat(),
		message: 'Imports point one way. See the layers in docs/architecture.md.',
	}));
}

const ZONES = [
	...zonesOf([['test', 'scripts', 'bench'], ...LAYERS]),
	...zonesOf(CORE_LAYERS),
	// Parts of one row do not import each other.
	...CORE_LAYERS.flatMap((row) =>
		row.flatMap((target) => row.flatMap((from) => (from === target ? [] : { target, from }))),
	),
	{ target: LAYERS[0], from: 'src/cli' },
];

/**
 * Refuses packages, be they imported at once or lazily.
 * @param {string} files
 * @param {string[]} packages `*` ends a package's name
 */
function without(files, packages) {
	const names = packages.join('|').replaceAll('/', '\\x2F').replaceAll('*', '.*');
	const refused = {
		selector: `:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)[source.value=/^(node:)?(${names})$/]`,
		message: 'This layer must work without this module. Pass in what it needs from a higher one.',
	};
	return { files: [files], rules: { 'no-restricted-syntax': ['error', refused] } };
}

export default [
	...configWithoutCloudSupport,
	{ ignores: ['coverage', '.packed', 'test/fixtures'] },

	{
		files: ['{src,nodes,credentials}/**/*.ts'],
		rules: {
			'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: ZONES }],
		},
	},
	without('src/**/*.ts', N8N),
	without('src/{base,core,catalogue}/**/*.ts', [...N8N, ...INPUT_OUTPUT]),
	{
		files: ['src/{base,core,catalogue}/**/*.ts'],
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
		files: ['{test,src/cli/proxy}/**/*.ts'],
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
