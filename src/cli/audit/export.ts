import { createWriteStream, existsSync, realpathSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Entry } from '../../core/trail/entry';
import { headerLine } from '../../core/trail/export';
import type { RecordFilter } from '../../core/trail/filter';
import { KEY_FILE } from '../../store/folder';
import type { StorePlace } from '../../store/open-trail';
import type { TrailReader } from '../../store/trail-reader';
import { choice, defineCommand, UsageError } from '../command';
import { write } from '../output';
import { ProgressBar } from '../progress';
import { storeOption, storePlace, withTrail } from '../store-option';
import { printable } from '../terminal';
import { csv } from './csv';
import { filterOf, filterOptions, isFiltered, limitOf } from './filter-options';
import { report } from '../../web/report';

const FORMATS = ['jsonl', 'csv', 'html'] as const;
const PIECE_CHARACTERS = 64 * 1024;

export const command = defineCommand({
	usage: '[--format jsonl|csv|html] [--output FILE] [FILTERS] [--store WHERE]',
	details: 'Only JSON Lines without filters can be verified.',
	options: {
		format: { value: 'FORMAT', help: "jsonl, csv or html (default: the file's ending, or jsonl)" },
		output: { short: 'o', value: 'FILE', help: 'Write to this file, not to standard output' },
		limit: { value: 'N', help: 'With html: how many of the newest calls to tell (default 500)' },
		...filterOptions,
		...storeOption,
	},
	async run({ options }, io) {
		const { output } = options;
		const implied = FORMATS.find((name) => extname(output ?? '').toLowerCase() === `.${name}`);
		const format = choice('format', options.format, FORMATS) ?? implied ?? 'jsonl';
		if (options.limit && format !== 'html') throw new UsageError('--limit goes with html only.');
		const limit = limitOf(options.limit, 500);
		const filter = filterOf(options);
		if (output) refuseToOverwrite(storePlace(options, io), output);

		const progress = new ProgressBar(io.stderr, 'record');
		const onScreen = !output && io.stdout.isTTY;
		const run = async (trail: TrailReader) => {
			const head = await trail.head();
			const pending = await trail.pendingApprovals();
			const total = head ? head.end.seq - head.start.seq : 0;
			const advance = (done: number) => onScreen || progress.update(done, done / total);
			const entries = async function* (newestFirst = false) {
				for await (const entry of trail.entries(filter, { newestFirst })) {
					advance(Math.abs(entry.seq - (head?.[newestFirst ? 'end' : 'start'].seq ?? 0)));
					yield entry;
				}
			};
			const texts = {
				jsonl: () =>
					isFiltered(filter) ? selection(entries(), filter) : wholeTrail(trail, advance),
				csv: () => csv(entries()),
				html: () => report(entries(true), { head, filter, limit, pending }),
			}[format]();
			if (output) return await pipeline(joined(texts), createWriteStream(output, { mode: 0o600 }));
			for await (const text of joined(texts)) {
				await write(io.stdout, onScreen ? text.split(/\r?\n/).map(printable).join('\n') : text);
			}
		};
		await withTrail(options, io, (trail) => trail.frozen(run)).finally(() => progress.clear());
		return 0;
	},
});

async function* wholeTrail(trail: TrailReader, advance: (done: number) => void) {
	const head = await trail.head();
	yield `${headerLine({ head })}\n`;
	for await (const batch of trail.batches()) {
		advance(batch.last_seq - (head?.start.seq ?? 0));
		yield `${batch.entries}\n`;
	}
}

async function* selection(entries: AsyncIterable<Entry>, filter: RecordFilter) {
	yield `${headerLine({ filter })}\n`;
	for await (const entry of entries) yield `${JSON.stringify(entry)}\n`;
}

/** Joins small texts, because each write costs a system call. */
async function* joined(texts: AsyncIterable<string>): AsyncGenerator<string> {
	let piece = '';
	for await (const text of texts) {
		if ((piece += text).length < PIECE_CHARACTERS) continue;
		yield piece;
		piece = '';
	}
	yield piece;
}

function refuseToOverwrite(place: StorePlace, output: string): void {
	if ('url' in place || !existsSync(output)) return;
	const own = [place.file, `${place.file}-wal`, `${place.file}-shm`, join(place.folder, KEY_FILE)];
	if (own.some((file) => existsSync(file) && realpathSync(file) === realpathSync(output))) {
		throw new UsageError(`${output} is part of the store. Write the export to another file.`);
	}
}
