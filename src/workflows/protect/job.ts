import type { Canvas } from './canvas';
import type { ProtectOptions, ProtectReport } from './report';

/** The work on one workflow. */
export interface Job {
	canvas: Canvas;
	report: ProtectReport;
	options: ProtectOptions;
}
