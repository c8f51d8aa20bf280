import { counted } from '../../base/count';
import { parseJson } from '../../base/json/parse';
import { readHeader } from '../../core/trail/export';
import { isHead, type Head } from '../../core/trail/head';
import { Verifier, type Verification } from '../../core/trail/verifier';
import type { VerifyOptions } from '../../store/store';
import { defineCommand, UsageError, type Io } from '../command';
import { openFile, openInput } from '../input/bytes';
import { readItems, type InputEntry } from '../input/items';
import { Splitter, type Piece } from '../input/splitter';
import { print } from '../output';
import { ProgressBar } from '../progress';
import { storeOption, storePlace, withTrail } from '../store-option';
import { jsonDocument, printable } from '../terminal';
import { publicKeyOption, trustedKeys } from './key-options';

const MAX_ENTRY_BYTES = 64 * 1024 * 1024;

export const command = defineCommand({
	usage: '[--public-key KEY] [--head FILE] [--json] [--store WHERE | EXPORT]',
	details: `It checks the store or, given a file (- for standard input), an export in JSON Lines.
Exit status: 0 intact, 1 changed, 2 it could not be checked.`,
	options: {
		...publicKeyOption,
		head: {
			value: 'FILE',
			help: 'An earlier "agent-gates head", which the trail must still reach',
		},
		json: { help: 'Print one JSON object' },
		...storeOption,
	},
	arguments: '[export]',
	async run({ options, positionals: [file] }, io) {
		const publicKeys = await trustedKeys(options['public-key'], storePlace(options, io));
		const savedHead = options.head === undefined ? undefined : await readSavedHead(options.head);
		const progress = new ProgressBar(io.stderr, 'record');
		// Called once the store is open, so that a missing store is not reported as a missing key.
		const trust = (): VerifyOptions => {
			if (publicKeys.length === 0) {
				throw new UsageError(
					'There is no key to check against. Give --public-key: "agent-gates keys public" prints it.',
				);
			}
			return {
				publicKeys,
				savedHead,
				onProgress: (done, all) => progress.update(done, done / all),
			};
		};
		const result = await (
			file === undefined
				? withTrail(options, io, (trail) => trail.verify(trust()))
				: verifyExport(file, io, trust())
		).finally(() => progress.clear());
		await print(
			io.stdout,
			options.json ? jsonDocument(result) : describe(result, savedHead).map(printable),
		);
		return result.ok ? 0 : 1;
	},
});

async function verifyExport(file: string, io: Io, options: VerifyOptions): Promise<Verification> {
	let verifier: Verifier | undefined;
	let [done, total] = [0, 0];
	for await (const lines of linesOf(file, io)) {
		for (const line of lines) {
			if (verifier) verifier.push(line);
			else {
				const head = exportHead(file, line);
				total = head.end.seq - head.start.seq;
				verifier = new Verifier(head, options);
			}
		}
		if (verifier?.wantsMore === false) break;
		options.onProgress?.((done += lines.length), total);
	}
	if (!verifier) throw new Error(`${file} is empty. Make an export with "agent-gates export".`);
	return verifier.finish();
}

/** The lines of an export, some at a time. It may be gzipped, or indented by `jq`. */
async function* linesOf(file: string, io: Io): AsyncGenerator<string[]> {
	const splitter = new Splitter(false, MAX_ENTRY_BYTES);
	const textOf = (piece: Piece) => ('bytes' in piece ? piece.bytes.toString() : '');
	for await (const chunk of (await openInput(file, io)).chunks)
		yield splitter.push(chunk).map(textOf);
	yield splitter.end().map(textOf);
}

function exportHead(file: string, line: string): Head {
	const parsed = parseJson(line);
	const header = readHeader('value' in parsed && parsed.value);
	if ('head' in header) return header.head;
	throw new Error(`${file} cannot be verified. ${header.unusable}`);
}

/** The head in a file or, where heads are appended to it, the last one. */
async function readSavedHead(file: string): Promise<Head> {
	let last: InputEntry | undefined;
	for await (const entries of readItems((await openFile(file)).chunks))
		last = entries.at(-1) ?? last;
	if (last && 'item' in last && isHead(last.item)) return last.item;
	const cause = last && 'finding' in last ? ` ${last.finding.message}` : '';
	throw new Error(`${file} holds no head.${cause} Save one with "agent-gates head > FILE".`);
}

function describe({ problem, records, head }: Verification, saved: Head | undefined): string[] {
	if (problem) return [`FAILED: ${problem.message}`];
	if (!head) return ['OK: the trail is empty.'];
	const { start, end, keys, time } = head;
	const lines = [
		`OK: ${counted(records, 'record')} verified${records > 0 ? `, ${start.seq + 1} to ${end.seq}` : ''}.`,
		`The head was signed at ${time} by ${keys[0]}.`,
	];
	if (start.seq > 0)
		lines.push(`The records up to ${start.seq} were pruned by the holder of the key.`);
	if (!saved) lines.push('Give --head to rule out that an older copy took the place of the trail.');
	else if (saved.end.seq >= start.seq)
		lines.push(`It includes the saved head, at record ${saved.end.seq}.`);
	else
		lines.push('The saved head is older than the pruning, so only the length could be compared.');
	return lines;
}
