import { reviewersIn } from '../../../../nodes/shared/review/reviewers';

const read = (...rows) =>
	reviewersIn({ reviewers: { reviewer: rows.map(([name, password]) => ({ name, password })) } });

test('spaces around a name and an empty row are left out', () => {
	expect(read([' ann ', ' a '], ['', ''])).toEqual([{ name: 'ann', password: ' a ' }]);
});

test.each([
	['nobody', [], /is empty/],
	['a missing password', [['ann', '']], /needs a name and a password/],
	['a colon in a name', [['a:b', 'c']], /colon/],
	[
		'one name in two spellings',
		[
			['ann', 'a'],
			['ANN', 'b'],
		],
		/listed twice/,
	],
	[
		'one password for two people',
		[
			['ann', 'a'],
			['ben', 'a'],
		],
		/another reviewer's password/,
	],
])('a list with %s is refused', (_, rows, cause) => {
	expect(() => read(...rows)).toThrow(cause);
});
