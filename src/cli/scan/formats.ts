import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { counted } from '../../base/count';
import type { ScanFinding } from '../../workflows/scan/rule';
import { RULES } from '../../workflows/scan/rules';
import { quote } from '../../base/text';
import { jsonDocument, printable } from '../terminal';

export interface Located extends ScanFinding {
	file: string;
	line: number;
	workflow: string;
}

interface Report {
	workflows: number;
	findings: Located[];
	/** Why an input could not be scanned. */
	problems: string[];
}

export const FORMATS = ['text', 'json', 'sarif'] as const;

export const WRITERS: Record<(typeof FORMATS)[number], (report: Report) => string> = {
	text,
	json: (report) => jsonDocument({ version: 1, ...report }),
	sarif: (report) => jsonDocument(sarif(report)),
};

function text({ workflows, findings }: Report): string {
	const lines = findings.flatMap(({ file, line, workflow, code, severity, message, path, fix }) => [
		`${file}:${line}: ${code} in ${quote(workflow)}`,
		`    ${message}`,
		`    Severity: ${severity}`,
		...(path.length > 1 ? [`    Path: ${path.join(' → ')}`] : []),
		`    Fix: ${fix}`,
		'',
	]);
	const total = findings.length > 0 ? counted(findings.length, 'finding') : 'No findings';
	return [...lines, `${total} in ${counted(workflows, 'workflow')}.`].map(printable).join('\n');
}

const LEVELS = { high: 'error', medium: 'warning', low: 'note' };

function sarif({ findings, problems }: Report) {
	const rules = RULES.map(({ code, meaning, fix }) => ({
		id: code,
		shortDescription: sarifText(meaning),
		help: sarifText(fix),
	}));
	const invocation = {
		executionSuccessful: problems.length === 0,
		toolExecutionNotifications: problems.map((problem) => ({
			level: 'error',
			message: sarifText(problem),
		})),
	};
	const results = findings.map(({ code, severity, message, fix, file, line, node, workflow }) => ({
		ruleId: code,
		level: LEVELS[severity],
		message: sarifText(`${message} ${fix}`),
		locations: [
			{
				physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } },
				logicalLocations: [{ name: node, fullyQualifiedName: `${workflow}/${node}` }],
			},
		],
	}));
	return {
		$schema: 'https://json.schemastore.org/sarif-2.1.0.json',
		version: '2.1.0',
		runs: [
			{ tool: { driver: { name: 'agent-gates', rules } }, invocations: [invocation], results },
		],
	};
}

/** In SARIF, square brackets make a link and braces a placeholder. */
function sarifText(text: string) {
	return { text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

/** Relative where it can be, since code hosts match it against the repository. */
function uriOf(file: string): string {
	const path = relative('.', file);
	const isOutside = isAbsolute(path) || path.split(sep)[0] === '..';
	return isOutside ? pathToFileURL(file).href : path.split(sep).map(encodeURIComponent).join('/');
}
