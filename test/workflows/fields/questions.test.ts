import { checkItem } from '../../../src/engine/check';
import { loadPolicy } from '../../../src/engine/load-policy';
import { loadFields } from '../../../src/workflows/fields';
import { answeredIn } from '../../../src/workflows/fields/questions';
import { withLabels } from '../../../src/workflows/fields/wording';

async function verdicts(fields, role, values) {
	const { source } = await loadFields(fields);
	const policy = { ...source, tools: [{ name: 'act', roles: { value: role } }] };
	const loaded = await loadPolicy(policy);
	const decided = values.map((value) =>
		checkItem('tool-call', { name: 'act', args: { value } }, loaded),
	);
	return (await Promise.all(decided)).map(([{ verdict }]) => verdict);
}

test.each([
	[
		{ allowRecipients: ' @Example.com; bo@example.org\r\n' },
		'recipient',
		'bo@example.org, a@example.com',
		'al@example.org',
	],
	[
		{ allowHosts: 'api.example.com' },
		'url',
		'https://api.example.com/a',
		'http://api.example.com/a',
	],
	[
		{ allowHosts: 'http://10.0.0.5:8080' },
		'url',
		'http://10.0.0.5:8080/a',
		'http://10.0.0.6:8080/a',
	],
	[{ allowHosts: '*' }, 'url', 'https://example.org/', 'https://10.0.0.5/'],
	[{ allowTables: 'orders' }, 'sql', 'SELECT * FROM orders', 'DELETE FROM orders WHERE id = 1'],
	[
		{ allowTables: 'a', allowStatements: ['insert'] },
		'sql',
		'INSERT INTO a VALUES (1)',
		'INSERT INTO b VALUES (1)',
	],
	[{ allowFolders: '/data/a, /data/b' }, 'path', '/data/b/1.txt', '/data/a/../c'],
	[{ allowPrograms: 'ls', allowFolders: '/data' }, 'command', 'ls > /data/list', 'ls > /tmp/list'],
])('the answers %j allow one value and block another', async (fields, role, good, bad) => {
	expect(await verdicts(fields, role, [good, bad])).toEqual(['allow', 'block']);
});

test('what goes beyond an answer can be sent to review', async () => {
	const fields = { allowRecipients: 'example.com', otherwise: 'review' };
	expect(await verdicts(fields, 'recipient', ['a@example.org'])).toEqual(['review']);
});

test('a mistake in an answer is named by its question', async () => {
	await expect(loadFields({ allowHosts: 'a.test', allowRecipients: 'a b' })).rejects.toThrow(
		/Who May Get Mail > "a b": .* \*\.example\.com\.$/,
	);
});

test.each([
	[
		'url',
		'"in hosts." is private. To permit that, turn on allowPrivate.',
		'"in hosts." is private. To permit that, turn on Allow Private Addresses.',
	],
	[
		'sql',
		'No. To permit it, add it to "tables".',
		'No. To permit it, add it to Which Tables May Be Used.',
	],
	[
		'email',
		'No. To permit it, add it to domains or addresses.',
		'No. To permit it, add it to Allowed Domains or Allowed Addresses.',
	],
])("a %s guard's advice names the editor's fields", (kind, message, worded) => {
	expect(withLabels(message, kind, answeredIn({ allowTables: 'a' }))).toBe(worded);
});
