import { normalize } from '../../src/base/text';

describe('normalize', () => {
	it('is the standard normalisation on real text', () => {
		expect(normalize('Vie\u0302\u0323t ｶﾞ', 'NFKC')).toBe('Việt ガ');
	});

	it('sorts no run of more than 30 marks, which would take quadratic time', () => {
		const runs = normalize(`a${'\u0301\u0316'.repeat(1000)}`, 'NFD')
			.slice(1)
			.split('\u034f');
		expect(Math.max(...runs.map(({ length }) => length))).toBe(30);
	});
});
