import { checkHealth, readState } from '../../store/health';
import { defineCommand } from '../command';
import { print } from '../output';
import { storeOption, storePlace, withTrail } from '../store-option';
import { columns, jsonDocument } from '../terminal';
import { publicKeyOption, trustedKeys } from './key-options';

export const command = defineCommand({
	usage: '[--json] [--public-key KEY] [--store WHERE]',
	details:
		'It takes the same time on any trail, so a monitor can run it. "verify" reads every record.',
	options: { json: { help: 'Print one JSON object' }, ...publicKeyOption, ...storeOption },
	async run({ options }, io) {
		const place = storePlace(options, io);
		const { facts, checks } = await checkHealth(
			withTrail(options, io, (trail) => trail.frozen(readState)),
			() => trustedKeys(options['public-key'], place),
			'folder' in place ? place.folder : undefined,
		);

		const ok = checks.every((one) => one.ok);
		const rows = checks.map((one) => [one.ok ? 'ok' : 'FAILED', one.name, one.message]);
		await print(io.stdout, options.json ? jsonDocument({ ok, ...facts, checks }) : columns(rows));
		return ok ? 0 : 1;
	},
});
