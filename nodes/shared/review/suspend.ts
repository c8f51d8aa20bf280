import type { IExecuteFunctions } from 'n8n-workflow';

/** Lets a decision made in the last moment resume the execution before the timer does. */
const GRACE_MS = 3000;

/** Makes the execution wait. When it goes on, n8n finds no input here to pass to output 0. */
export async function waitForReview(context: IExecuteFunctions, deadline: number): Promise<void> {
	context.getExecuteData().data = { main: [] };
	await context.putExecutionToWait(new Date(deadline + GRACE_MS));
}
