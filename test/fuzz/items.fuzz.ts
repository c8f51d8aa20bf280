import fc from 'fast-check';
import { readAll } from '../cli/read-items';
import { jsonObject, textOf } from './arbitraries';
import { fuzzing } from './settings';

const items = fc.array(jsonObject, { maxLength: 4 });
const chunkSize = fc.integer({ min: 3, max: 200 });
const written = (values) => values.map((value) => JSON.stringify(value));

describe('reading items', () => {
	it('reads valid JSON with white space anywhere, in chunks of any size', async () => {
		const spaces = fc.infiniteStream(fc.constantFrom('', '', '', ' ', '\n', '\r\n', '\n\t'));
		const layouts = [items, fc.boolean(), spaces, chunkSize] as const;
		const property = fc.asyncProperty(...layouts, async (items, asList, spaces, size) => {
			const spaced = (value) =>
				JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"|[{}[\]:,]/gs, (token) => {
					return spaces.next().value + token + spaces.next().value;
				});
			const text = asList ? spaced(items) : items.map(spaced).join('\n');
			expect(written(await readAll(text, size))).toEqual(written(items));
		});
		await fc.assert(property, fuzzing);
	});

	it('loses no line to a neighbour that is cut off', async () => {
		const line = fc.tuple(jsonObject, fc.option(fc.nat(), { freq: 2 }));
		const property = fc.asyncProperty(fc.array(line), chunkSize, async (lines, size) => {
			const texts = lines.map(([item, cut]) => {
				const json = JSON.stringify(item);
				return cut === null ? json : json.slice(0, 1 + (cut % (json.length - 1)));
			});
			const expected = lines.map(([item, cut]) => (cut === null ? item : 'proposal.malformed'));
			expect(written(await readAll(texts.join('\n'), size))).toEqual(written(expected));
		});
		await fc.assert(property, fuzzing);
	});

	it('reads any text alike, however it is cut into chunks', async () => {
		const text = textOf(...'{}[]",:\\ \r\n', '{"a":1}', '\ufeff');
		const property = fc.asyncProperty(text, async (text) => {
			expect(await readAll(text, 1)).toEqual(await readAll(text));
		});
		await fc.assert(property, fuzzing);
	});
});
