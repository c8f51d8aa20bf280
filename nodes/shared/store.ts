import {
	NodeOperationError,
	type ICredentialDataDecryptedObject,
	type ICredentialsDecrypted,
	type IExecuteFunctions,
	type INodeCredentialDescription,
	type INodeCredentialTestResult,
	type INodeProperties,
} from 'n8n-workflow';
import { messageOf, quote } from '../../src/base/text';
import type { PostgresSettings, SigningKeySettings } from '../../src/store/open';
import type { Store } from '../../src/store/store';
import { watchHeldCalls } from './review/sweep';
import { nodeOf } from './node';

/** What the contexts of `execute`, `webhook` and `supplyData` have in common. */
export type StoreContext = Pick<
	IExecuteFunctions,
	'getNode' | 'getCredentials' | 'getInstanceId' | 'logger'
>;

const SIGNING_KEY = 'agentGatesSigningKeyApi';
const WITH_POSTGRES = { show: { store: ['postgres'] } };

export const storeProperties: INodeProperties[] = [
	{
		displayName: 'Store',
		name: 'store',
		type: 'options',
		noDataExpression: true,
		options: [
			{
				name: 'Embedded',
				value: 'embedded',
				description: "A file in n8n's folder, with nothing to set up",
			},
			{
				name: 'PostgreSQL',
				value: 'postgres',
				description: 'A database that all workers share, for queue mode',
			},
		],
		default: 'embedded',
		description:
			'Where records, approvals and limits are kept. Choose the same for every gate of a workflow.',
	},
];

export const storeCredentials: INodeCredentialDescription[] = [
	// n8n's own credential, which brings its own test.
	{ name: 'postgres', displayName: 'Database', required: true, displayOptions: WITH_POSTGRES },
	{
		name: SIGNING_KEY,
		displayName: 'Signing Key',
		required: true,
		testedBy: 'agentGatesSigningKeyTest',
		displayOptions: WITH_POSTGRES,
	},
];

export const policyCredential: INodeCredentialDescription = {
	name: 'agentGatesPolicyApi',
	displayName: 'Policy',
	required: true,
	testedBy: 'agentGatesPolicyTest',
	displayOptions: { show: { policySource: ['credential'] } },
};

export const sharedPolicyCredential: INodeCredentialDescription = {
	...policyCredential,
	name: 'agentGatesSharedPolicyApi',
	displayName: 'Shared Policy',
	displayOptions: { show: { sharedPolicy: [true] } },
};

export const credentialTests = {
	agentGatesSigningKeyTest: credentialTest(async (data) => {
		const { keyringOf } = await import('../../src/store/keys');
		return `The key is valid. Its public key is ${keyringOf(signingKeyOf(data)).publicKeys[0]}`;
	}),
	agentGatesReviewersTest: credentialTest(async (data) => {
		const { reviewersIn } = await import('./review/reviewers');
		return `The list is valid. It has ${reviewersIn(data).length} reviewers.`;
	}),
	agentGatesPolicyTest: credentialTest(async (data) => {
		const { loadPolicy } = await import('../../src/engine/load-policy');
		await loadPolicy(data.policyJson ?? '');
		return 'The policy is valid.';
	}),
};

/** The store that a node is set to use. Rejects with a message that names the cause and the fix. */
export async function storeFor(context: StoreContext): Promise<Store> {
	const store = await open(context);
	watchHeldCalls(context, store);
	return store;
}

async function open(context: StoreContext): Promise<Store> {
	const { openStore } = await import('../../src/store/open');
	const node = nodeOf(context);
	// Read as it was saved: an expression must not let an item choose where its limits are counted.
	const { store = 'embedded' } = node.parameters;
	if (store === 'embedded') return await openStore();
	if (store !== 'postgres') {
		throw new NodeOperationError(node, `Store is ${quote(store)}. Choose Embedded or PostgreSQL.`);
	}
	if (!node.credentials?.postgres || !node.credentials[SIGNING_KEY]) {
		const message =
			'The PostgreSQL store needs two credentials. Select a Database and a Signing Key.';
		throw new NodeOperationError(node, message);
	}
	const [database, key] = await Promise.all([
		context.getCredentials('postgres'),
		context.getCredentials(SIGNING_KEY),
	]);
	if (database.sshTunnel) {
		const message =
			'The store cannot connect through an SSH tunnel. Select a Postgres credential without one.';
		throw new NodeOperationError(node, message);
	}
	return await openStore({ postgres: postgresOf(database), signingKey: signingKeyOf(key) });
}

/** Reads the credential as n8n's Postgres node does, so that its test button speaks for us too. */
function postgresOf(data: ICredentialDataDecryptedObject): PostgresSettings {
	return {
		host: String(data.host),
		port: Number(data.port),
		database: String(data.database),
		user: String(data.user),
		password: String(data.password ?? ''),
		max: Number(data.maxConnections),
		ssl: data.allowUnauthorizedCerts
			? { rejectUnauthorized: false }
			: (data.ssl ?? 'disable') !== 'disable',
	};
}

function signingKeyOf(data: ICredentialDataDecryptedObject): SigningKeySettings {
	return { privateKey: String(data.privateKey ?? ''), retiredKeys: String(data.retiredKeys ?? '') };
}

function credentialTest(check: (data: ICredentialDataDecryptedObject) => Promise<string>) {
	return async ({ data = {} }: ICredentialsDecrypted): Promise<INodeCredentialTestResult> => {
		try {
			return { status: 'OK', message: await check(data) };
		} catch (error) {
			return { status: 'Error', message: messageOf(error) };
		}
	};
}
