import { allows, DIALECTS, refuses, ROW_CHANGES } from './support';

describe.each(DIALECTS)('a subquery in a condition, on %s', (dialect) => {
	const rule = { dialect, allow: ROW_CHANGES };
	refuses('sql.every-row', rule, [
		'UPDATE orders SET total = 0 WHERE EXISTS (SELECT 1 FROM users WHERE id = 5)',
		'DELETE FROM orders WHERE EXISTS (SELECT id FROM orders WHERE orders.id = 5)',
		'DELETE FROM orders WHERE (SELECT count(id) FROM users) > 0',
		'DELETE FROM orders WHERE 5 IN (SELECT id FROM users)',
	]);
	allows(rule, [
		'DELETE FROM orders WHERE user_id IN (SELECT id FROM users WHERE id = 5)',
		'DELETE FROM orders WHERE EXISTS (SELECT 1 FROM users u WHERE u.id = orders.user_id)',
		'DELETE FROM orders WHERE NOT EXISTS (SELECT 1 FROM users u WHERE u.id = user_id)',
	]);
});

describe('a change with joins', () => {
	const on = (dialect) => ({ dialect, allow: ROW_CHANGES });
	refuses('sql.every-row', on('mysql'), [
		'UPDATE orders o JOIN users u SET o.total = 0 WHERE u.id = 5',
		'UPDATE orders o, users u SET o.total = 0 WHERE u.id = 5',
		'UPDATE users u, shops s, orders o SET o.total = 0, o.tax = 0 WHERE u.id = s.owner',
		'UPDATE users u CROSS JOIN orders o SET total = 0 WHERE u.id = 5',
		'UPDATE users u JOIN orders o ON u.id = 5 SET o.total = 0 WHERE u.active = 1',
		'UPDATE orders o JOIN users u ON 1 = 1 SET o.total = 0 WHERE u.id = 5',
		'UPDATE orders o JOIN users u ON u.id = o.user_id JOIN shops s SET o.total = 0 WHERE s.id = 5',
		'UPDATE orders o, users u SET o.total = 0, u.seen = 1 WHERE o.id = 5',
		'DELETE o FROM orders o JOIN users u WHERE u.id = 5',
		'DELETE o, u FROM orders o, users u WHERE u.id = 5',
		'DELETE FROM o USING orders o JOIN users u WHERE u.id = 5',
	]);
	allows(on('mysql'), [
		'UPDATE orders o JOIN users u ON u.id = o.user_id SET o.total = 0 WHERE u.id = 5',
		'UPDATE users u JOIN orders o USING (user_id) SET total = 0 WHERE u.name = 5',
		'UPDATE orders o, users u SET o.total = 0, o.tax = 0 WHERE u.id = o.user_id AND u.id = 5',
		'UPDATE orders o, users u SET u.seen = 1 WHERE u.id = 5',
		'UPDATE orders o JOIN users u ON u.id = o.user_id JOIN shops s ON s.id = u.shop SET o.total = 0 WHERE s.id = 5 OR o.id = 1',
		'UPDATE orders o JOIN (SELECT id FROM users) u ON u.id = o.user_id SET total = 0 WHERE u.id = 5',
		'DELETE o, u FROM orders o JOIN users u ON u.id = o.user_id WHERE u.id = 5',
	]);
	refuses('sql.every-row', on('mssql'), [
		'UPDATE o SET total = 0 FROM orders o CROSS JOIN users u WHERE u.id = 5',
		'DELETE o FROM orders o JOIN users u ON 1 = 1 WHERE u.id = 5',
		'UPDATE orders SET total = 0 FROM users u JOIN shops s ON s.id = u.shop WHERE u.id = 5',
	]);
	allows(on('mssql'), [
		'UPDATE orders SET total = 0 FROM orders o JOIN users u ON u.id = o.user_id WHERE u.id = 5',
		'UPDATE o SET total = 0 FROM orders o CROSS APPLY (SELECT u.vip FROM users u WHERE u.id = o.user_id) x WHERE x.vip = 1',
	]);
	for (const dialect of ['sqlite', 'postgres']) {
		const update =
			'UPDATE orders SET total = 0 FROM users u JOIN shops s ON s.id = u.shop WHERE u.id = 5';
		refuses('sql.every-row', on(dialect), [update]);
		allows(on(dialect), [`${update} AND orders.user_id = u.id`]);
	}
});

describe('a denied column that is reached through the whole row', () => {
	const on = (dialect) => ({ dialect, denyColumns: ['users.ssn'] });
	refuses('sql.column', on('sqlite'), [
		"SELECT highlight(users, 1, '', '') FROM users WHERE name MATCH 'Ann'",
		"SELECT snippet(u.users, -1, '', '', '', 9) FROM users u",
		"SELECT name FROM users WHERE users MATCH 'ssn:123*'",
		"SELECT name FROM users u WHERE users = '123'",
		"SELECT name FROM users WHERE name MATCH 'ssn:123*'",
		"SELECT name FROM users WHERE name MATCH 's' || 'sn:123*'",
	]);
	allows(on('sqlite'), [
		"SELECT name FROM users WHERE name MATCH 'Ann'",
		'SELECT name FROM users WHERE name MATCH ?',
		"SELECT highlight(notes, 0, '', '') FROM notes JOIN users u ON u.id = notes.author WHERE notes MATCH 'a'",
	]);
	refuses('sql.column', on('mssql'), [
		"SELECT name FROM users WHERE CONTAINS(*, '123')",
		"SELECT name FROM users u WHERE FREETEXT(u.*, '123')",
		'SELECT CHECKSUM_AGG(BINARY_CHECKSUM(*)) FROM users',
		'SELECT ssn.STAsText() FROM users',
	]);
	allows(on('mssql'), ["SELECT COUNT_BIG(*) FROM users WHERE CONTAINS(name, 'Ann')"]);
	refuses('sql.column', on('mysql'), [
		"SELECT name FROM users WHERE MATCH (name, ssn) AGAINST ('1')",
	]);
});
