const shared = {
	testEnvironment: 'node',
	transform: { '\\.[jt]s$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
	moduleNameMapper: { '^\\./worker$': '<rootDir>/test/support/typescript-worker.js' },
	// unbash and cel-js are ES modules, which Jest cannot require as Node does.
	transformIgnorePatterns: ['/node_modules/(?!unbash/|@marcbachmann/)', '<rootDir>/dist/'],
};

module.exports = {
	projects: [
		{
			...shared,
			displayName: 'unit',
			testMatch: ['<rootDir>/test/**/*.test.ts', '<rootDir>/test/fuzz/*.fuzz.ts'],
			testPathIgnorePatterns: ['<rootDir>/test/n8n/'],
		},
		{
			...shared,
			displayName: 'n8n',
			testMatch: ['<rootDir>/test/n8n/**/*.test.ts'],
			globalSetup: '<rootDir>/test/support/global-setup.js',
			globalTeardown: '<rootDir>/test/support/global-teardown.js',
		},
	],
	// Each worker may start an n8n of its own, which takes about 700 MB.
	maxWorkers: 2,
	// Long enough for a hook that starts n8n on a busy machine.
	testTimeout: 300_000,
};
