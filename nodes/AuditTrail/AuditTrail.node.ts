import {
	NodeConnectionTypes,
	type IExecuteFunctions,
	type INodeType,
	type INodeTypeDescription,
} from 'n8n-workflow';
import { mainOutputs } from '../shared/editor/gate';
import { credentialTests, storeCredentials } from '../shared/store';
import { OPERATIONS, properties } from './properties';

const outputs = JSON.stringify({
	getDecisions: mainOutputs('Review', 'Blocked', 'Audit'),
	waitForOutcomes: mainOutputs('Done', 'Not Done'),
});
const titles = JSON.stringify(
	Object.fromEntries(OPERATIONS.map(({ value, name }) => [value, name])),
);

export class AuditTrail implements INodeType {
	description: INodeTypeDescription = {
		displayName: 'Audit Trail',
		name: 'auditTrail',
		icon: { light: 'file:auditTrail.svg', dark: 'file:auditTrail.dark.svg' },
		group: ['transform'],
		version: 1,
		subtitle: `={{ (${titles})[$parameter.operation] }}`,
		description: 'Record what a released call did, and read or verify the records of the gates',
		defaults: { name: 'Audit Trail' },
		inputs: [NodeConnectionTypes.Main],
		outputs: `={{ (${outputs})[$parameter.operation] ?? ['main'] }}`,
		credentials: storeCredentials,
		properties,
	};

	methods = { credentialTest: credentialTests };

	async execute(this: IExecuteFunctions) {
		return await (await import('./execute')).execute(this);
	}
}
