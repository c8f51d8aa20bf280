import { counted, grouped } from '../base/count';
import { checkItem, type CheckOptions } from '../engine/check';
import { STAGES } from '../engine/request';
import type { Decision } from '../core/decision';
import type { Verdict } from '../base/finding';
import { parsePath } from '../base/json/path';
import { loadPolicy } from '../engine/load-policy';
import { DEFAULT_MAX_BYTES } from '../core/proposal';
import { clip, quote } from '../base/text';
import { describeHost } from '../store/host';
import { CIRCUMSTANCE_OPTIONS, readNow, readTimeZone, readTrusted } from './circumstances';
import { defineCommand, UsageError } from './command';
import { openInput } from './input/bytes';
import { MAX_ITEM_BYTES, readItems } from './input/items';
import { loadPolicyFile, SHARED_POLICY_OPTION, withSharedFile } from './input/policy-file';
import { print, warn } from './output';
import { ProgressBar } from './progress';
import { jsonLine, printable, reasonLine } from './terminal';

const GATE_NAMES = Object.keys(STAGES) as Array<keyof typeof STAGES>;

export const command = defineCommand({
	usage: `${GATE_NAMES.join('|')} [--policy FILE] [--json] [FILE]`,
	details: [
		'Reads items (JSON Lines, a JSON array or one object) from FILE or standard input.',
		'"all" runs the three gates in a row, so that their checks count for a risk tier.',
		'For evidence, an item is { output, messages } or { output, intermediateSteps }.',
		'Exit status: 0 all allowed, 1 some not, 2 bad usage or policy.',
	].join('\n'),
	options: {
		policy: { value: 'FILE', help: 'The policy. tool-call and all need one.' },
		'shared-policy': SHARED_POLICY_OPTION,
		...CIRCUMSTANCE_OPTIONS,
		now: { value: 'TIME', help: 'Decide as at this time, in ISO text' },
		json: { help: 'Print each decision as a line of JSON' },
		field: { value: 'PATH', help: "The field that holds the model's output (default: find it)" },
		'max-proposal-size': { value: 'MB', help: 'The largest proposal to read (default: 1)' },
	},
	arguments: '[gate] [file]',
	async run({ options, positionals: [name, file] }, io) {
		const gate = GATE_NAMES.find((known) => known === name);
		if (!gate) throw new UsageError(`Name the gate first: ${GATE_NAMES.join(', ')}.`);
		if ((gate === 'tool-call' || gate === 'all') && !options.policy) {
			throw new UsageError(`${gate} needs a policy that lists the tools. Add --policy FILE.`);
		}
		if (file === undefined && io.stdin.isTTY) {
			throw new UsageError(
				'Name a file of items, or pipe them in. To type them, name the file "-".',
			);
		}
		const maxBytes = readSize(options['max-proposal-size']);
		const now = readNow(options.now);
		const settings: CheckOptions = {
			field: readField(options.field),
			maxBytes,
			trusted: readTrusted(options.trusted),
			host: describeHost({
				timeZone: readTimeZone(options['time-zone']),
				protectedPaths: [options.policy ?? [], options['shared-policy'] ?? []].flat(),
			}),
		};
		const own = await (options.policy
			? loadPolicyFile(options.policy)
			: loadPolicy({ version: 1 }));
		const policy = await withSharedFile(own, options['shared-policy']);
		const input = await openInput(file, io);

		const tally = new Map<Verdict, number>();
		const progress = new ProgressBar(io.stderr, 'item');
		let index = 0;
		try {
			for await (const entries of readItems(input.chunks, Math.max(MAX_ITEM_BYTES, 4 * maxBytes))) {
				const lines: string[] = [];
				settings.now = now ?? Date.now();
				for (const entry of entries) {
					const decisions =
						'item' in entry
							? await checkItem(gate, entry.item, policy, settings)
							: await checkItem(gate, {}, policy, { unreadable: entry.finding });
					for (const decision of decisions) {
						tally.set(decision.verdict, (tally.get(decision.verdict) ?? 0) + 1);
						lines.push(options.json ? jsonLine({ index, ...decision }) : describe(index, decision));
					}
					index++;
				}
				if (io.stdout.isTTY) progress.clear();
				await print(io.stdout, lines);
				progress.update(index, input.share());
			}
		} finally {
			progress.clear();
		}

		if (index === 0) await warn(io, 'The input holds no items.');
		else if (!options.json) await print(io.stdout, ['', summarise(index, tally)]);
		return [...tally.keys()].every((verdict) => verdict === 'allow') ? 0 : 1;
	},
});

function readSize(megabytes: string | undefined): number {
	if (megabytes === undefined) return DEFAULT_MAX_BYTES;
	if (Number(megabytes) > 0 && Number(megabytes) <= 100)
		return Math.ceil(Number(megabytes) * 2 ** 20);
	throw new UsageError(
		`--max-proposal-size takes a number of MB up to 100, not ${quote(megabytes)}.`,
	);
}

function readField(path: string | undefined): string | undefined {
	if (path === undefined || parsePath(path)) return path;
	throw new UsageError(`--field takes a path such as output or body.reply, not ${quote(path)}.`);
}

function describe(index: number, decision: Decision): string {
	const { verdict, wouldBe, call, reasons, unchecked = [] } = decision;
	const note = wouldBe && wouldBe !== verdict ? ` (log-only: would be ${wouldBe})` : '';
	const heading = `#${index} ${verdict}${call ? ` ${clip(call.name, 80)}` : ''}${note}`;
	const gaps = unchecked.map(({ message }) => printable(`    Not checked: ${message}`));
	return [printable(heading), ...reasons.map(reasonLine), ...gaps].join('\n');
}

function summarise(items: number, tally: Map<Verdict, number>): string {
	const counts = [...tally].sort().map(([verdict, count]) => `${grouped(count)} ${verdict}`);
	return `${counted(items, 'item')}: ${counts.join(', ')}`;
}
