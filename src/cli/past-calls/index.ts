import { counted } from '../../base/count';
import { callsInItem, callsInRecord, type PastCall } from './past-call';
import { matches } from '../../core/trail/filter';
import { filterOf, filterOptions, isFiltered } from '../audit/filter-options';
import { UsageError, type CommandInput, type Io } from '../command';
import { openInput } from '../input/bytes';
import { readItems } from '../input/items';
import { warn } from '../output';
import { ProgressBar } from '../progress';
import { storeOption, withTrail } from '../store-option';

const MOST_WARNINGS = 10;

const { workflow, since, until } = filterOptions;

/** The options of the commands that read past calls. */
export const pastCallOptions = { workflow, since, until, ...storeOption };

export const PAST_CALL_SOURCES = [
	'Reads the store or, given FILE ("-" for standard input), exported records or transcripts.',
	'A transcript is an item with messages or intermediateSteps.',
].join('\n');

/**
 * Hands each past call to `take`, with its line if it comes from a file.
 * Answers with the number of items that could not be read, each of which it reports.
 */
export async function eachPastCall(
	{ options, positionals: [file] }: CommandInput<typeof pastCallOptions>,
	io: Io,
	take: (past: PastCall, where: { line?: number; progress: ProgressBar }) => void | Promise<void>,
): Promise<number> {
	if (file !== undefined && options.store) throw new UsageError('Give FILE or --store, not both.');
	const filter = filterOf(options);
	const progress = new ProgressBar(io.stderr, 'call');
	let [count, unread] = [0, 0];

	const takeAll = async (calls: PastCall[], line?: number, share?: number) => {
		for (const past of calls) {
			if ('transcript' in past && isFiltered(filter)) {
				throw new UsageError('--workflow, --since and --until apply to records, not transcripts.');
			}
			if ('record' in past && !matches(past.record, filter)) continue;
			await take(past, { line, progress });
			progress.update(++count, share);
		}
	};
	const skip = async (line: number, cause: string) => {
		if (++unread > MOST_WARNINGS) return;
		progress.clear();
		await warn(io, `Skipped line ${line}. ${cause}`);
	};

	try {
		if (file === undefined) {
			await withTrail(options, io, async (trail) => {
				for await (const record of trail.records(filter)) await takeAll(callsInRecord(record));
			});
		} else {
			const input = await openInput(file, io);
			let index = 0;
			for await (const entries of readItems(input.chunks)) {
				for (const { line, ...entry } of entries) {
					const calls =
						'item' in entry ? callsInItem(entry.item, `${index++}`) : entry.finding.message;
					if (typeof calls === 'string') await skip(line, calls);
					else await takeAll(calls, line, input.share());
				}
			}
		}
	} finally {
		progress.clear();
	}
	if (unread > MOST_WARNINGS) await warn(io, `Skipped ${counted(unread, 'item')} in all.`);
	if (count > 0) return unread;
	throw new Error(
		'There are no past calls to read. Run Enforce Tool Call or Protect Tools in log-only mode first, or name a file of transcripts.',
	);
}
