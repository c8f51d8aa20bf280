import { metricsOf } from '../../web/metrics';
import { defineCommand } from '../command';
import { print } from '../output';
import { storeOption, withTrail } from '../store-option';

export const command = defineCommand({
	usage: '[--store WHERE]',
	options: storeOption,
	run: ({ options }, io) =>
		withTrail(options, io, async (trail) => {
			await print(io.stdout, (await metricsOf(trail)).trimEnd());
			return 0 as const;
		}),
});
