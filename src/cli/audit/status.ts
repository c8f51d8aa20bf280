import { grouped } from '../../base/count';
import { DAY } from '../../base/duration';
import type { Summary } from '../../core/trail/tally';
import { countsText, furtherTotals } from '../../web/parts/totals';
import { defineCommand } from '../command';
import { print } from '../output';
import { storeOption, withTrail } from '../store-option';
import { columns, jsonDocument } from '../terminal';
import { describePause } from './pause';

const TOP_REASONS = 10;

export const command = defineCommand({
	usage: '[--all] [--json] [--store WHERE]',
	details: 'Counts are kept by the hour, so the last 24 hours begin at a full hour.',
	options: {
		all: { help: 'Count the whole trail and list every reason, not only the last 24 hours' },
		json: { help: 'Print one JSON object' },
		...storeOption,
	},
	run: ({ options }, io) =>
		withTrail(options, io, async (trail) => {
			const summary = await trail.summary(options.all ? undefined : Date.now() - DAY);
			const status = {
				store: trail.database.location,
				period: options.all ? 'all' : '24h',
				...summary,
				reasons: options.all ? summary.reasons : summary.reasons.slice(0, TOP_REASONS),
				pendingApprovals: await trail.pendingApprovals(),
				pauses: await trail.pauses(),
			};
			await print(
				io.stdout,
				options.json
					? jsonDocument(status)
					: [...status.pauses.map(describePause), ...describe(status)],
			);
			return 0 as const;
		}),
});

function describe(status: Summary & { store: string; period: string; pendingApprovals: number }) {
	const rows = [
		['Store', status.store],
		['Period', status.period === 'all' ? 'the whole trail' : 'the last 24 hours'],
		['Records', grouped(status.records)],
		['Decisions', countsText(status.decisions)],
		...furtherTotals(status),
		['Pending approvals', grouped(status.pendingApprovals)],
	];
	const reasons = columns(status.reasons.map(({ code, count }) => [`  ${code}`, grouped(count)]));
	return [...columns(rows), ...(reasons.length > 0 ? ['', 'Top reasons', ...reasons] : [])];
}
