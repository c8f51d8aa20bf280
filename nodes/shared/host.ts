import type { IExecuteFunctions } from 'n8n-workflow';
import type { Host } from '../../src/core/guards/kind';
import { describeHost } from '../../src/store/host';

/** The machine, and the addresses by which this n8n knows itself. */
export function hostFor(context: Pick<IExecuteFunctions, 'getInstanceBaseUrl'>): Host {
	return describeHost({ ownUrls: [context.getInstanceBaseUrl()] });
}
