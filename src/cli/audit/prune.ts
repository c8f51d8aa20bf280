import { counted } from '../../base/count';
import { keyringOf } from '../../store/keys';
import { openTrail } from '../../store/open-trail';
import { SqlStore } from '../../store/sql-store';
import { defineCommand, UsageError } from '../command';
import { print } from '../output';
import { storeOption, storePlace } from '../store-option';
import { parseTime } from './filter-options';
import { ownKeys, readTextFile } from './key-options';

export const command = defineCommand({
	usage: '--before TIME [--signing-key FILE] [--store WHERE]',
	details: `It verifies what it removes, and signs the trail's new start, so it needs the private key.
Export first what you may need later: pruning cannot be undone.`,
	options: {
		before: { value: 'TIME', help: 'Remove records older than this: 90d, or a date' },
		'signing-key': { value: 'FILE', help: "The private key (default: the embedded store's)" },
		...storeOption,
	},
	async run({ options }, io) {
		if (options.before === undefined) throw new UsageError('Say what to remove: --before 90d.');
		const before = parseTime('before', options.before);
		if (before > Date.now()) {
			throw new UsageError('--before is in the future. To remove every record, write --before 0s.');
		}
		const place = storePlace(options, io);
		const trail = await openTrail(place, { readOnly: false });
		try {
			const keyFile = options['signing-key'];
			const privateKey = keyFile === undefined ? ownKeys(place) : await readTextFile(keyFile);
			if (privateKey === undefined) {
				throw new UsageError('Pruning needs the private key. Name its file with --signing-key.');
			}
			const pruned = await new SqlStore(trail.database, keyringOf({ privateKey })).prune(before);
			await print(
				io.stdout,
				`Pruned ${counted(pruned, 'record')} from before ${new Date(before).toISOString()}.`,
			);
			return 0;
		} finally {
			await trail.close();
		}
	},
});
