import fc from 'fast-check';
import { parseJson } from '../../src/base/json/parse';
import { joinPath, parsePath, selector } from '../../src/base/json/path';
import { Snapshots } from '../../src/base/json/snapshot';
import { jsonObject, textOf } from './arbitraries';
import { fuzzing } from './settings';

const nearlyJson = textOf(...'{}[]":, \n\\-.e01', '"a"', '"a":', 'null', '\u00a0', '\ufeff', '//');

function nativeParse(text) {
	try {
		return JSON.stringify(JSON.parse(text));
	} catch {
		return undefined;
	}
}

describe('parseJson', () => {
	it('reads back whatever was written, in any layout', () => {
		const property = fc.property(jsonObject, fc.nat(2), (value, indent) => {
			const parsed = parseJson(JSON.stringify(value, null, indent));
			expect(JSON.stringify(parsed)).toBe(JSON.stringify({ value }));
		});
		fc.assert(property, fuzzing);
	});

	it('agrees with JSON.parse, unless it names a reason to refuse valid JSON', () => {
		const property = fc.property(nearlyJson, (text) => {
			const parsed = parseJson(text);
			if ('value' in parsed) expect(JSON.stringify(parsed.value)).toBe(nativeParse(text));
			else if (parsed.problem === 'syntax') expect(nativeParse(text)).toBeUndefined();
		});
		fc.assert(property, fuzzing);
	});

	it('finds a repeated key, however it is escaped', () => {
		const property = fc.property(fc.string({ unit: 'binary' }), (key) => {
			const escaped = key.replace(/[^]/g, (unit) => {
				return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
			});
			const text = `[{"a":{${JSON.stringify(key)}:1,"${escaped}":2}}]`;
			expect(parseJson(text)).toMatchObject({ problem: 'duplicate-key' });
		});
		fc.assert(property, fuzzing);
	});
});

describe('paths', () => {
	it('parses the path that it wrote for any steps', () => {
		const step = fc.oneof(fc.nat(), textOf(...'a.[]"\\* \n'));
		const property = fc.property(fc.array(step, { minLength: 1 }), (steps) => {
			expect(parsePath(steps.reduce(joinPath, ''))).toEqual(steps);
		});
		fc.assert(property, fuzzing);
	});

	it('selects without an error on any path that parses', () => {
		const property = fc.property(
			textOf('a', '.', '[*]', '[0]', 'id'),
			jsonObject,
			(path, value) => {
				if (!parsePath(path)) return;
				for (const selected of selector(path)(value)) {
					expect(typeof selected.value).not.toBe('function');
				}
			},
		);
		fc.assert(property, fuzzing);
	});
});

it('a snapshot is an exact copy, or says that it is not', () => {
	const property = fc.property(jsonObject, fc.nat(400), (value, budget) => {
		const snapshots = new Snapshots(budget);
		const copy = snapshots.copy(value);
		if (!snapshots.problem) expect(JSON.stringify(copy)).toBe(JSON.stringify(value));
	});
	fc.assert(property, fuzzing);
});
