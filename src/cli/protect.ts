import { quote } from '../base/text';
import { protectWorkflow } from '../workflows/protect';
import type { ProtectReport } from '../workflows/protect/report';
import { defineCommand } from './command';
import { holdsNoWorkflow, withExport } from './input/workflow-file';
import { print } from './output';
import { jsonDocument, printable } from './terminal';

const LOG_ONLY_NOTE =
	'The new gates are in log-only mode: they record what they would stop, and stop nothing. Run this again with --enforce when the records look right.';

export const command = defineCommand({
	usage: '[--enforce] FILE',
	details: [
		'FILE holds exported workflows, or is - for standard input. It is not changed.',
		'The workflows with their gates go to standard output, and the report to standard error.',
		'Exit status: 0 done, 2 bad usage or a file that cannot be read.',
	].join('\n'),
	options: {
		enforce: { help: 'Stop what breaks a rule. Without it, the gates only record' },
	},
	arguments: '<file>',
	async run({ options: { enforce }, positionals: [file] }, io) {
		const { exported, reports } = await withExport(file, io, async (value) => ({
			exported: value,
			reports: await protectWorkflow(value, { enforce }),
		}));
		if (reports.length === 0) throw new Error(holdsNoWorkflow(file));

		await print(io.stdout, jsonDocument(exported));
		const isLogOnly = !enforce && reports.some(({ done }) => done.length > 0);
		await print(
			io.stderr,
			[...reports.flatMap(linesOf), ...(isLogOnly ? [LOG_ONLY_NOTE] : [])].map(printable),
		);
		return 0;
	},
});

function linesOf({ workflow, done, left }: ProtectReport): string[] {
	const list = (heading: string, lines: string[]) =>
		lines.length > 0 ? [`  ${heading}`, ...lines.map((line) => `  - ${line}`)] : [];
	return [
		quote(workflow),
		...(done.length > 0 ? list('Done:', done) : ['  Nothing to change.']),
		...list('Left to decide:', left),
		'',
	];
}
