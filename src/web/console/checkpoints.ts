import { messageOf } from '../../base/text';
import type { Review } from '../../engine/approval/review';
import { wake } from '../review/wake';
import type { ConsoleSite } from './site';

/**
 * Visits the node that waits for these calls, once for each execution. That restates who may decide,
 * and lets the execution go on if all its calls are decided. False if one could not be reached.
 */
export async function visitCheckpoints(site: ConsoleSite, reviews: Review[]): Promise<boolean> {
	const links = reviews.flatMap(
		({ progress }) => (!progress.takenAt && progress.terms?.link) || [],
	);
	const byExecution = new Map(links.map((link) => [link.split('?')[0], link]));
	const visit = (link: string) => {
		const direct = site.directLink?.(link);
		return direct ? wake(direct).catch(() => wake(link)) : wake(link);
	};
	const visits = await Promise.allSettled([...byExecution.values()].map(visit));
	const failed = visits.find((one) => one.status === 'rejected');
	if (failed) site.warn(`A waiting execution could not be reached: ${messageOf(failed.reason)}`);
	return !failed;
}
