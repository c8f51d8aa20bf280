import { defineCommand } from '../command';
import { print } from '../output';
import { storeOption, withTrail } from '../store-option';
import { jsonLine } from '../terminal';

export const command = defineCommand({
	usage: '[--store WHERE]',
	details: `Keep the line where nobody who can write to the store can change it. With it,
"agent-gates verify --head FILE" notices a store that was rolled back or started anew.`,
	options: storeOption,
	run: ({ options }, io) =>
		withTrail(options, io, async (trail) => {
			const head = await trail.head();
			if (!head) throw new Error('The store has no head yet. It gets one with its first record.');
			await print(io.stdout, jsonLine(head));
			return 0 as const;
		}),
});
