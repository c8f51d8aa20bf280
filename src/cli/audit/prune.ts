import { counted } from '../../base/count';
import { defineCommand, UsageError } from '../command';
import { print } from '../output';
import { signingKeyOption, storeOption, withSignedStore } from '../store-option';
import { parseTime } from './filter-options';

export const command = defineCommand({
	usage: '--before TIME [--signing-key FILE] [--store WHERE]',
	details: `It verifies what it removes, and signs the trail's new start, so it needs the private key.
Export first what you may need later: pruning cannot be undone.`,
	options: {
		before: { value: 'TIME', help: 'Remove records older than this: 90d, or a date' },
		...signingKeyOption,
		...storeOption,
	},
	async run({ options }, io) {
		if (options.before === undefined) throw new UsageError('Say what to remove: --before 90d.');
		const before = parseTime('before', options.before);
		if (before > Date.now()) {
			throw new UsageError('--before is in the future. To remove every record, write --before 0s.');
		}
		// An n8n that is not yet upgraded must still be able to use the store.
		const pruned = await withSignedStore(options, io, (store) => store.prune(before), {
			upgrade: false,
		});
		await print(
			io.stdout,
			`Pruned ${counted(pruned, 'record')} from before ${new Date(before).toISOString()}.`,
		);
		return 0;
	},
});
