import type { Canvas } from './canvas';
import type { ProtectReport } from './report';

export interface RewriteOptions {
	/** Without it, the gates are in log-only mode. */
	enforce?: boolean;
}

/** The work on one workflow. */
export interface ProtectJob {
	canvas: Canvas;
	report: ProtectReport;
	options: RewriteOptions;
}
