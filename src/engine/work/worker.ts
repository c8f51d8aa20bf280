// The thread that takes the checks which would hold the host's own for too long.
import { parentPort } from 'node:worker_threads';
import type { Finding } from '../../base/finding';
import type { JsonObject } from '../../base/json/value';
import { messageOf } from '../../base/text';
import { Meter, metered, type Job, type JobResult } from '../../base/work';
import type { Host } from '../../core/guards/kind';
import { guardKind } from '../../core/guards/registry';
import type { GuardEntry } from '../../core/guards/schema';
import { schemaFindings } from '../../core/tool-call/schema-findings';
import { realPath } from '../../store/host';

export interface WorkOrder {
	jobs: Job[];
	host: Omit<Host, 'realPath'>;
	followsLinks: boolean;
	/** In units, for all the jobs together. */
	limit: number;
}

/** One result for each job, or fewer if the limit was passed. */
export type WorkReport = { results: JobResult[] } | { error: string };

type Check = (job: Job, host: Host) => Finding[];

async function loadCheck({ task, rule }: Job): Promise<Check> {
	if (task === 'schema')
		return ({ value }) => schemaFindings(rule as JsonObject, value as JsonObject);
	const check = await guardKind((rule as GuardEntry).kind).load(rule as GuardEntry);
	return ({ value }, host) => check(value, host);
}

async function carryOut({ jobs, host: described, followsLinks, limit }: WorkOrder) {
	const host = followsLinks ? { ...described, realPath } : described;
	const checks = new Map<object, Check>();
	const meter = new Meter(limit);
	const results: JobResult[] = [];
	for (const job of jobs) {
		const check = checks.get(job.rule) ?? (await loadCheck(job));
		checks.set(job.rule, check);
		const findings = metered(meter, () => check(job, host));
		if (meter.isOver) break;
		results.push({ findings, units: meter.unitsOfLastJob });
	}
	return results;
}

parentPort?.on('message', (order: WorkOrder) => {
	void carryOut(order)
		.then(
			(results): WorkReport => ({ results }),
			(error: unknown) => ({ error: messageOf(error) }),
		)
		.then((report) => parentPort?.postMessage(report));
});
