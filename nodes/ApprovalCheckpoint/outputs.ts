import type { Exit } from '../shared/fail-closed';

/** The order of the checkpoint's outputs. */
export const OUTPUT = { approved: 0, notApproved: 1, audit: 2 };

/** Fields are dropped: a message node's item may repeat the link, and Not Approved may lead to the agent. */
export const EXIT: Exit = {
	by: 'approvalCheckpoint',
	stoppedOutput: OUTPUT.notApproved,
	dropFields: true,
};
