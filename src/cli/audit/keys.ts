import { generateKey } from '../../core/trail/keys';
import { rotateKeyFile } from '../../store/folder';
import { defineCommand, UsageError } from '../command';
import { print } from '../output';
import { storeOption, storePlace } from '../store-option';
import { ownKeys, trustedKeys } from './key-options';

export const command = defineCommand({
	usage: 'public|generate|rotate [--signing-key FILE] [--store WHERE]',
	details: `public    Print the public key, which is all that "verify" needs
generate  Print a new private key, for the Agent Gates Signing Key credential
rotate    Give the embedded store a new key, keep the old one as retired, and print the public key`,
	options: {
		'signing-key': { value: 'FILE', help: "With public: read this key, not the embedded store's" },
		...storeOption,
	},
	arguments: '[action]',
	async run({ options, positionals: [action] }, io) {
		if (!['public', 'generate', 'rotate'].includes(action)) {
			throw new UsageError('Say what to do: public, generate or rotate.');
		}
		const named = options['signing-key'];
		if (named !== undefined && action !== 'public') {
			throw new UsageError('--signing-key goes with "keys public" only.');
		}
		if (action === 'generate') {
			await print(io.stdout, generateKey().trimEnd());
			return 0;
		}
		const place = storePlace(options, io);
		if (named === undefined) {
			if ('url' in place) {
				throw new Error(
					'A PostgreSQL store has its key in an n8n credential. Change it there, or name a copy with --signing-key.',
				);
			}
			if (ownKeys(place) === undefined) {
				throw new Error(`There is no key in ${place.folder}. A gate makes it on its first run.`);
			}
			if (action === 'rotate') rotateKeyFile(place.folder);
		}
		await print(io.stdout, (await trustedKeys(named, place))[0]);
		return 0;
	},
});
