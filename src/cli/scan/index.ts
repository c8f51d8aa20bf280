import { Collection } from '../../workflows/graph/collection';
import { isAtLeast, SEVERITIES } from '../../workflows/graph/exposure';
import { scanWorkflow } from '../../workflows/scan';
import { RULES } from '../../workflows/scan/rules';
import { quote } from '../../base/text';
import { choice, defineCommand, UsageError } from '../command';
import { print, warn } from '../output';
import { readExports, type Export } from './exports';
import { FORMATS, WRITERS, type Located } from './formats';

export const command = defineCommand({
	usage: '[--format text|json|sarif] [--ignore CODES] [--min-severity LEVEL] PATH...',
	details: [
		'Each PATH is a file of exported workflows, a folder of them, or - for standard input.',
		'Exit status: 0 no findings, 1 findings, 2 bad usage or a file that cannot be read.',
	].join('\n'),
	options: {
		format: { value: 'FORMAT', help: 'text (the default), json or sarif' },
		json: { help: 'The same as --format json' },
		ignore: { value: 'CODES', help: 'Codes to leave out, separated by commas' },
		'min-severity': {
			value: 'LEVEL',
			help: 'Leave out findings below low (the default), medium or high',
		},
	},
	arguments: '[paths...]',
	async run({ options, positionals }, io) {
		const format = choice('format', options.format, FORMATS) ?? (options.json ? 'json' : 'text');
		if (options.json && format !== 'json')
			throw new UsageError('Give --json or --format, not both.');
		const ignored = readCodes(options.ignore);
		const least = choice('min-severity', options['min-severity'], SEVERITIES) ?? 'low';
		if (positionals.length === 0)
			throw new UsageError('Name a file or folder of exported workflows.');

		const { exports, problems } = await readExports(positionals, io);
		const workflows = exports.flatMap((one) => one.workflows);
		const collection = await Collection.of(workflows);
		const findings = exports
			.flatMap((one) => locate(collection, one))
			.filter(({ code, severity }) => !ignored.includes(code) && isAtLeast(severity, least));

		if (workflows.length > 0 || format !== 'text') {
			await print(io.stdout, WRITERS[format]({ workflows: workflows.length, findings, problems }));
		}
		for (const problem of problems) await warn(io, problem);
		if (problems.length > 0) return 2;
		return findings.length > 0 ? 1 : 0;
	},
});

function readCodes(list = ''): string[] {
	const codes = list.toLowerCase().match(/[^\s,]+/g) ?? [];
	const known: string[] = RULES.map(({ code }) => code);
	const unknown = codes.find((code) => !known.includes(code));
	if (unknown === undefined) return codes;
	throw new UsageError(`${quote(unknown)} is not a code. They are: ${known.join(', ')}.`);
}

function locate(collection: Collection, { file, workflows, lines }: Export): Located[] {
	return workflows.flatMap((workflow) =>
		scanWorkflow(collection, workflow).map((finding) => {
			const line = lines.get(workflow.nodes.get(finding.node)?.pointer ?? '') ?? 1;
			return { file, line, workflow: workflow.name, ...finding };
		}),
	);
}
