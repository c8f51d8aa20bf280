import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { quote } from '../../base/text';
import { describeHost } from '../../store/host';
import { byPassword } from '../../web/sign-in';
import { defineCommand, UsageError } from '../command';
import { print } from '../output';
import { signingKeyOption, storeOption, withSignedStore } from '../store-option';
import { LOOPBACK, startConsole } from './server';

const PASSWORD_VARIABLE = 'AGENT_GATES_CONSOLE_PASSWORD';
const DEFAULT_PORT = 5680;

export const command = defineCommand({
	usage: '[--port N] [--user NAME] [--n8n-url URL] [--signing-key FILE] [--store WHERE]',
	details: `It listens on ${LOOPBACK} only. The password is ${PASSWORD_VARIABLE}, or else a new one that it prints.
To decide the calls of a checkpoint that has a password, use that same user and password.`,
	options: {
		port: { value: 'N', help: `The port, or 0 for any free one (default ${DEFAULT_PORT})` },
		user: { value: 'NAME', help: 'Who signs in, and is named in the records (default admin)' },
		'n8n-url': { value: 'URL', help: "n8n's address, for links to executions" },
		...signingKeyOption,
		...storeOption,
	},
	async run({ options }, io) {
		const port = portOf(options.port);
		const name = options.user?.trim() ?? 'admin';
		if (!name || name.includes(':')) throw new UsageError('--user needs a name without a colon.');
		const n8nUrl = options['n8n-url']?.trim();
		if (n8nUrl !== undefined && !(/^https?:\/\//i.test(n8nUrl) && URL.canParse(n8nUrl))) {
			throw new UsageError(`--n8n-url is ${quote(n8nUrl)}. Write it like http://localhost:5678.`);
		}
		const given = io.env[PASSWORD_VARIABLE];
		const password = given || randomBytes(18).toString('base64url');
		const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

		return await withSignedStore(options, io, async (store) => {
			await store.history.catchUp();
			const { url, server } = await startConsole(port, {
				store,
				signIn: byPassword([{ name, password }]),
				base: '/',
				host: describeHost({ ownUrls: n8nUrl ? [n8nUrl] : [], timeZone }),
				n8nUrl,
				warn: (message) => void io.stderr.write(`${message}\n`),
			});
			await print(io.stdout, [
				`The console is at ${url}`,
				`User      ${name}`,
				`Password  ${given ? `as in ${PASSWORD_VARIABLE}` : password}`,
				'Press Ctrl+C to stop.',
			]);
			if (!io.signal?.aborted) await (io.signal ? once(io.signal, 'abort') : once(server, 'close'));
			server.close().closeAllConnections();
			return 0 as const;
		});
	},
});

function portOf(typed: string | undefined): number {
	if (typed === undefined) return DEFAULT_PORT;
	if (/^\d{1,5}$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
	throw new UsageError(`--port is ${quote(typed)}. Write a number up to 65535.`);
}
