import type { IExecuteFunctions } from 'n8n-workflow';
import type { Host } from '../../src/core/guards/kind';
import { describeHost } from '../../src/store/host';

/** The machine, the addresses by which this n8n knows itself, and the workflow's time zone. */
export function hostFor(
	context: Pick<IExecuteFunctions, 'getInstanceBaseUrl' | 'getTimezone'>,
): Host {
	return describeHost({ ownUrls: [context.getInstanceBaseUrl()], timeZone: context.getTimezone() });
}
