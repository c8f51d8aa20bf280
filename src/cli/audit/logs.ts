import { setTimeout as sleep } from 'node:timers/promises';
import { clip } from '../../base/text';
import type { Entry } from '../../core/trail/entry';
import { defineCommand } from '../command';
import { print } from '../output';
import { storeOption, withTrail } from '../store-option';
import { jsonLine, printable } from '../terminal';
import { approverOf, codesOf, fateOf, asText } from '../../core/trail/describe';
import { filterOf, filterOptions, limitOf } from './filter-options';

const POLL_MS = 300;

export const command = defineCommand({
	usage: '[--follow] [--limit N] [--json] [FILTERS] [--store WHERE]',
	options: {
		follow: { short: 'f', help: 'Go on printing records as they arrive' },
		limit: { short: 'n', value: 'N', help: 'How many of the newest records to print (default 50)' },
		json: { help: 'Print each whole record as a line of JSON' },
		...filterOptions,
		...storeOption,
	},
	async run({ options }, io) {
		const filter = filterOf(options);
		const limit = limitOf(options.limit, 50);
		const show = ({ seq, record }: Entry) =>
			options.json ? jsonLine({ seq, ...record }) : describe(seq, record);

		return await withTrail(options, io, async (trail) => {
			const lastSeq = async () => (await trail.head())?.end.seq ?? 0;
			// The end is read first, so that a record that arrives meanwhile is not skipped.
			let after = await lastSeq();
			for (const entry of await trail.newest(filter, limit)) {
				await print(io.stdout, show(entry));
				after = Math.max(after, entry.seq);
			}
			while (options.follow && !io.signal?.aborted) {
				await sleep(POLL_MS);
				let reached = await lastSeq();
				for await (const entry of trail.entries(filter, { after })) {
					await print(io.stdout, show(entry));
					reached = Math.max(reached, entry.seq);
				}
				after = reached;
			}
			return 0 as const;
		});
	},
});

function describe(seq: number, record: Entry['record']): string {
	const { time, executionId, call, reply } = record;
	const approver = approverOf(record);
	const parts = [
		`${seq}`.padStart(6),
		time,
		fateOf(record).padEnd(12),
		executionId && `execution ${executionId}`,
		call
			? clip(`${call.name} ${asText(call.args)}`, 100)
			: reply && clip(JSON.stringify(reply), 100),
		codesOf(record),
		record.unchecked && `not checked: ${record.unchecked.map(({ check }) => check).join(', ')}`,
		approver && `by ${approver}`,
	];
	return printable(parts.filter(Boolean).join('  '));
}
