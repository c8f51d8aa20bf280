import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { basename } from 'node:path';
import { messageOf, quote } from '../../base/text';
import { MemoryLedger } from '../../engine/memory-ledger';
import { Session } from '../../library/session';
import { openStore, type StoreOptions } from '../../store/open';
import type { Ledger } from '../../store/store';
import { readKeyText } from '../audit/key-options';
import { defineCommand, UsageError, type Io } from '../command';
import { loadPolicyFile, SHARED_POLICY_OPTION, withSharedFile } from '../input/policy-file';
import { storeOption, storePlace } from '../store-option';
import { printable } from '../terminal';
import { Peer } from './peer';
import { Relay } from './relay';

export const command = defineCommand({
	usage:
		'--policy FILE [--shared-policy FILE] [--name NAME] [--store WHERE | --memory] -- COMMAND…',
	details: [
		'Starts COMMAND, an MCP server on standard input and output, and stands in for it.',
		'Exit status: 0 the client has left, 1 the server has ended, 2 bad usage or policy.',
	].join('\n'),
	options: {
		policy: { value: 'FILE', help: 'The policy that each tool call must meet' },
		'shared-policy': SHARED_POLICY_OPTION,
		name: {
			value: 'NAME',
			help: "The workflow in the records and limits (default: the policy file's name)",
		},
		...storeOption,
		'signing-key': { value: 'FILE', help: 'The private key, which a PostgreSQL store needs' },
		memory: { help: 'Use no store: nothing is recorded, and limits end with the connection' },
	},
	arguments: '[command...]',
	async run({ options, positionals: [program, ...args] }, io) {
		const { policy: file, 'shared-policy': shared, 'signing-key': keyFile } = options;
		if (!file) throw new UsageError('Name the policy, with --policy FILE.');
		if (!program) throw new UsageError("Give the server's command after --.");
		const warn = (text: string) => void io.stderr.write(`agent-gates: ${printable(text)}\n`);
		const store = options.memory ? undefined : await storeOptions(options, io);
		const settings = {
			workflow: options.name ?? basename(file),
			protectedPaths: [file, shared ?? [], keyFile ?? [], store?.folder ?? []].flat(),
		};
		const ledger = store ? ledgerAt(store) : new MemoryLedger();
		const policy = await withSharedFile(await loadPolicyFile(file), shared);
		const session = new Session(policy, ledger, settings);

		const client = new StdioServerTransport(io.stdin, io.stdout);
		const server = new StdioClientTransport({ command: program, args, env: serverEnv(io) });
		const relay = new Relay(new Peer(client), new Peer(server), session, warn);
		const ended = new Promise<0 | 1>((resolve) => {
			io.stdin.once('end', () => resolve(0));
			io.signal?.addEventListener('abort', () => resolve(0));
			client.onclose = () => resolve(0);
			server.onclose = () => resolve(1);
		});
		await server.start().catch((error: unknown) => {
			throw new UsageError(`${quote(program)} cannot be started: ${messageOf(error)}.`);
		});
		server.onerror = (error) => warn(`The server's output was not passed on: ${error.message}`);
		client.onerror = (error) => warn(`The client's input was not passed on: ${error.message}`);
		await client.start();

		const status = await ended;
		if (status === 1) warn('The server has ended.');
		else await relay.drain();
		await server.close();
		await relay.close();
		await client.close();
		io.stdin.destroy();
		return status;
	},
});

async function storeOptions(
	options: { store?: string; 'signing-key'?: string },
	io: Io,
): Promise<StoreOptions> {
	const [place, keyFile] = [storePlace(options, io), options['signing-key']];
	const signingKey = keyFile ? { privateKey: await readKeyText(keyFile) } : undefined;
	if ('folder' in place) return { folder: place.folder, signingKey };
	if (signingKey) return { postgres: { connectionString: place.url }, signingKey };
	throw new UsageError('A PostgreSQL store needs its private key. Add --signing-key FILE.');
}

/** Opened for each call, so that the client hears of a store that is down, and goes on once it is back. */
function ledgerAt(options: StoreOptions): Ledger {
	return {
		runs: async (query) => (await openStore(options)).runs(query),
		transaction: async (work) => (await openStore(options)).transaction(work),
	};
}

/** The server gets the client's environment, but not the address and password of the store. */
function serverEnv({ env }: Io): Record<string, string> {
	const entries = Object.entries(env).filter(([name]) => !name.startsWith('AGENT_GATES_'));
	return Object.fromEntries(entries.map(([name, value = '']) => [name, value]));
}
