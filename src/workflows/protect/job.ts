import type { Canvas } from './canvas';
import type { RewriteOptions, ProtectReport } from './report';

/** The work on one workflow. */
export interface ProtectJob {
	canvas: Canvas;
	report: ProtectReport;
	options: RewriteOptions;
}
