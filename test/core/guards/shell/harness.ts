import { READ_ONLY_PROGRAMS, shellGuard } from '../../../../src/core/guards/shell';

export const HOST = {
	protectedPaths: ['/home/node/.n8n', '/srv/gates/policy.json'],
	ownUrls: ['http://localhost:5678/'],
	home: '/home/node',
	workingFolder: '/srv/app',
};

const MORE =
	'sh bash env sudo export eval tar curl git tee cp mv rm dd ln mkdir touch npm python3 exit gzip';
export const OPEN = {};
export const READ_ONLY = { programs: [...READ_ONLY_PROGRAMS] };
export const WORKSPACE = {
	programs: [...READ_ONLY_PROGRAMS, ...MORE.split(' ')],
	writable: ['/work'],
};

export async function codesOf(rule, command, host = HOST) {
	const check = await shellGuard.load(rule);
	return [...new Set(check(command, host).map(({ code }) => code))];
}

/** One command a line, with `⏎` for a line break and `§` for `$`. They are only ever parsed. */
export function commands({ raw }) {
	return raw[0]
		.trim()
		.split('\n')
		.map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('§', '$').replaceAll('\\`', '`'));
}

export function allows(rule, list) {
	it.each(list)('allows %s', async (command) => expect(await codesOf(rule, command)).toEqual([]));
}

export function refuses(rule, code, list) {
	it.each(list)(`gives ${code} for %s`, async (command) =>
		expect(await codesOf(rule, command)).toContain(code),
	);
}
