import { counted, grouped } from '../../base/count';
import type { PastCall } from '../past-calls/past-call';
import { replay, type Replayed } from './decide';
import { redactSecrets } from '../../base/secrets/redact';
import type { AuditRecord } from '../../core/record';
import { clip } from '../../base/text';
import { describeHost } from '../../store/host';
import { CIRCUMSTANCE_OPTIONS, readTimeZone, readTrusted } from '../circumstances';
import { defineCommand, UsageError } from '../command';
import { loadPolicyFile, SHARED_POLICY_OPTION, withSharedFile } from '../input/policy-file';
import { print } from '../output';
import { eachPastCall, PAST_CALL_SOURCES, pastCallOptions } from '../past-calls';
import { jsonLine, printable, reasonLine } from '../terminal';

export const command = defineCommand({
	usage: '--policy NEW [--json] [FILTERS] [--store WHERE | FILE]',
	details: [
		PAST_CALL_SOURCES,
		'It runs no tool and writes nothing.',
		'Exit status: 0 nothing would change, 1 something would or was unreadable, 2 bad usage or policy.',
	].join('\n'),
	options: {
		policy: { value: 'NEW', help: 'The file of the policy to try' },
		'shared-policy': SHARED_POLICY_OPTION,
		...CIRCUMSTANCE_OPTIONS,
		json: { help: 'Print each change as a line of JSON' },
		...pastCallOptions,
	},
	arguments: '[file]',
	async run(input, io) {
		const { policy: file, 'shared-policy': shared, json } = input.options;
		if (!file) throw new UsageError('Name the policy to try, with --policy NEW.');
		const policy = await withSharedFile(await loadPolicyFile(file), shared);
		const trusted = readTrusted(input.options.trusted);
		const timeZone = readTimeZone(input.options['time-zone']);
		const host = describeHost({ timeZone, protectedPaths: [file, shared ?? []].flat() });
		const changes = new Map<string, number>();
		let [replayed, changed, notReplayed] = [0, 0, 0];

		const unread = await eachPastCall(input, io, async (past, { line, progress }) => {
			const result = await replay(past, policy, host, trusted);
			if (!result) return void notReplayed++;
			replayed++;
			if (result.verdict === result.was) return;
			changed++;
			const move = `${result.was} -> ${result.verdict}`;
			changes.set(move, (changes.get(move) ?? 0) + 1);
			if (io.stdout.isTTY) progress.clear();
			const change = redactSecrets(changeOf(past, result, line));
			await print(io.stdout, json ? jsonLine(change) : describe(change));
		});

		const summary = [
			`${grouped(changed)} of ${counted(replayed, 'decision')} would change.`,
			...[...changes].sort().map(([move, count]) => printable(`  ${move}: ${count}`)),
		];
		if (notReplayed > 0) {
			summary.push(
				`Not replayed: ${counted(notReplayed, 'decision')} that rested on more than the record.`,
			);
		}
		await print(json ? io.stderr : io.stdout, summary);
		return changed + unread > 0 ? 1 : 0;
	},
});

function changeOf(past: PastCall, result: Replayed, line?: number) {
	const { time, callId, executionId } =
		'record' in past ? past.record : ({} as Partial<AuditRecord>);
	return { line, time, executionId, callId, call: past.call, ...result };
}

function describe(change: ReturnType<typeof changeOf>): string[] {
	const { line, time, callId, call, was, verdict, reasons, redacted } = change;
	const place = callId ? `${time}, call ${callId}` : `line ${line}`;
	return [
		printable(`${was} -> ${verdict}  ${clip(call.name, 80)}  (${place})`),
		...reasons.map(reasonLine),
		...(redacted ? ['    Its record is redacted, so the real call may be decided otherwise.'] : []),
	];
}
