import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { JobResult } from '../../base/work';
import type { WorkOrder, WorkReport } from './worker';

const MAX_HEAP_MB = 512;
/** The thread is kept this long for the next job, since it takes a while to start. */
const IDLE_MS = 1000;
/** A parser's memory never shrinks, so the thread is ended at once after this much work. */
const MOST_UNITS_KEPT = 500_000;

let worker: Worker | undefined;
let idleTimer: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

export interface ThreadOutcome {
	/** Fewer than the jobs if they ran out of units, time or memory. */
	results: JobResult[];
	milliseconds: number;
}

/** Runs jobs on the one thread that a process has for them, after those that came earlier. */
export function runAside(order: WorkOrder, milliseconds: number): Promise<ThreadOutcome> {
	const outcome = queue.then(() => run(order, milliseconds));
	queue = outcome.catch(() => undefined);
	return outcome;
}

async function run(order: WorkOrder, milliseconds: number): Promise<ThreadOutcome> {
	clearTimeout(idleTimer);
	const start = performance.now();
	const thread = (worker ??= startWorker());
	let results: JobResult[] = [];
	try {
		thread.ref();
		thread.postMessage(order);
		const signal = AbortSignal.timeout(Math.max(1, Math.ceil(milliseconds)));
		const [report] = (await once(thread, 'message', { signal })) as [WorkReport];
		if ('error' in report) throw new Error(report.error);
		results = report.results;
	} catch (error) {
		const { code } = Object(error) as { code?: string };
		if (code !== 'ABORT_ERR' && code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
	} finally {
		const units = results.reduce((sum, result) => sum + result.units, 0);
		if (results.length < order.jobs.length || units > MOST_UNITS_KEPT) await endWorker();
		else {
			thread.unref();
			idleTimer = setTimeout(() => void endWorker(), IDLE_MS).unref();
		}
	}
	return { results, milliseconds: performance.now() - start };
}

function startWorker(): Worker {
	const thread = new Worker(require.resolve('./worker'), {
		// The host's own preloads, such as a tracer, have no business here.
		execArgv: [],
		resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB, maxYoungGenerationSizeMb: 16 },
	});
	// Without a listener, an error between two orders would end the host.
	return thread.on('error', () => {
		if (worker === thread) worker = undefined;
	});
}

async function endWorker(): Promise<void> {
	const thread = worker;
	worker = undefined;
	await thread?.terminate();
}
