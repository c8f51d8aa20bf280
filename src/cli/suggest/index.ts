import { counted } from '../../base/count';
import { Drafter } from './drafter';
import { defineCommand } from '../command';
import { print } from '../output';
import { eachPastCall, PAST_CALL_SOURCES, pastCallOptions } from '../past-calls';
import { jsonDocument, printable } from '../terminal';

export const command = defineCommand({
	usage: '[FILTERS] [--store WHERE | FILE] > policy.json',
	details: [
		PAST_CALL_SOURCES,
		'The draft goes to standard output, and notes on it to standard error.',
		'Exit status: 0 drafted, 1 drafted but some items could not be read, 2 nothing to draft from.',
	].join('\n'),
	options: pastCallOptions,
	arguments: '[file]',
	async run(input, io) {
		const drafter = await Drafter.start();
		const unread = await eachPastCall(input, io, (past) => drafter.add(past));
		const { policy, notes, learned, skipped } = await drafter.draft();
		if (learned === 0) {
			throw new Error(
				'Every past call was stopped, broke a rule or failed, so none is an example.',
			);
		}
		await print(io.stdout, jsonDocument(policy));
		await print(io.stderr, [
			`Drafted from ${counted(learned, 'call')}.`,
			...(skipped > 0 ? [`Left out ${counted(skipped, 'call')} that broke a rule or failed.`] : []),
			...notes.map((note) => `- ${printable(note)}`),
			'The draft permits what the agent did, right or wrong. Read it, then try "agent-gates replay".',
		]);
		return unread > 0 ? 1 : 0;
	},
});
