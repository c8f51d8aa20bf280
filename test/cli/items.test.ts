import { gzipSync } from 'node:zlib';
import { readAll } from './read-items';

const A = { name: 'a', args: { text: 'é, "quoted" ]} \\', list: [{ n: 1 }, { n: 2 }] } };
const B = { name: 'b', args: {} };
const [a, b] = [A, B].map((item) => JSON.stringify(item));
const lines = `${a}\n${b}\n`;
const pretty = (value) => JSON.stringify(value, null, 2);
const MALFORMED = 'proposal.malformed';

describe('reading items', () => {
	it.each(
		Object.entries({
			'JSON Lines': lines,
			'CRLF and empty lines': `\r\n${a}\r\n \r\n\r\n${b}`,
			'CR alone': `${a}\r${b}\r`,
			'files with byte order marks, joined': `\ufeff${a}\n\ufeff${b}`,
			'an array on one line': `\ufeff [${a}, ${b}]\n`,
			'an array with an element a line': `[${a},\n${b}]`,
			'a pretty-printed array': pretty([A, B]),
			'pretty-printed objects': `${pretty(A)}\n${pretty(B)}`,
			'objects with line breaks and no indentation': `${pretty(A)}\n${b}`.replace(/^ +/gm, ''),
			'UTF-16': Buffer.from(`\ufeff${lines}`, 'utf16le'),
			'UTF-16 without a mark': Buffer.from(lines, 'utf16le'),
			'big-endian UTF-16': Buffer.from(`\ufeff${lines}`, 'utf16le').swap16(),
			'big-endian UTF-16 without a mark': Buffer.from(lines, 'utf16le').swap16(),
			gzip: gzipSync(lines),
			'gzipped UTF-16': gzipSync(Buffer.from(`\ufeff${lines}`, 'utf16le')),
		}),
	)('reads %s, however it is cut into chunks', async (_, content) => {
		for (const size of [1, 7, 4096]) expect(await readAll(content, size)).toEqual([A, B]);
	});

	it.each(['', ' \n', '\ufeff', '[]', '[\n]\n'])('finds no item in %j', async (content) => {
		expect(await readAll(content)).toEqual([]);
	});

	it.each([
		'not JSON',
		'[INFO] ready',
		'[1, 2]',
		`[${b}]`,
		'null',
		'"text',
		`${b} ${b}`,
		'{"name":"cut',
		'{"name":"a","args":',
		'{"name":"a","args":{"list":[',
		'{\n  "name": "a"\n  "args": {\n    "x": 1\n  }\n}',
	])('refuses %j as one item, and reads those around it', async (bad) => {
		expect(await readAll(`${bad}\n${lines}${bad}\n${bad}\n${b}`, 5)).toEqual([
			...[MALFORMED, A, B],
			...[MALFORMED, MALFORMED, B],
		]);
	});

	it('refuses an element that is no object, and an array that is cut off', async () => {
		expect(await readAll(`[1, ${a}, [${b}]]`)).toEqual([MALFORMED, A, MALFORMED]);
		expect(await readAll(`[${a},`)).toEqual([A, MALFORMED]);
		expect(await readAll(`[${a},{"name"`)).toEqual([A, MALFORMED]);
	});

	it('refuses what could be misread: a repeated key, or text that is not UTF-8', async () => {
		expect(await readAll('{"name":"a","name":"b"}')).toEqual(['proposal.ambiguous']);
		expect(await readAll(Buffer.from(lines, 'latin1'))).toEqual([MALFORMED, B]);
	});

	it('fails on gzip that is cut off, and does not take it for the end', async () => {
		await expect(readAll(gzipSync(lines).subarray(0, -12))).rejects.toThrow(
			'Cannot read standard input',
		);
	});

	it('refuses an item over the limit or nested too deeply, and goes on', async () => {
		expect(await readAll(lines, 9, b.length)).toEqual(['proposal.too-large', B]);
		const deep = `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
		expect(await readAll(`${deep}\n${b}`)).toEqual(['proposal.too-deep', B]);
	});
});
