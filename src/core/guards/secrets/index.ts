import { defineGuard } from '../kind';
import { checkSecrets } from './check';

export const secretsGuard = defineGuard({
	kind: 'secrets',
	label: 'Secrets',
	description: 'Stop API keys, private keys and card numbers from leaving',
	accepts: 'anything',
	unitsPerCharacter: 0.3,
	fields: {},
	load: async () => checkSecrets,
});
