import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Readable } from 'node:stream';
import { fdir } from 'fdir';
import { visit } from 'jsonc-parser';
import { workflowsIn, type Workflow } from '../../workflows/export';
import { messageOf } from '../../base/text';
import { holdsNoWorkflow, withExport } from '../input/workflow-file';

export interface Export {
	file: string;
	workflows: Workflow[];
	/** The line of each node's name, from 1, by the node's pointer. */
	lines: Map<string, number>;
}

/** Reads files and folders. What cannot be read is a problem, and does not stop the rest. */
export async function readExports(paths: string[], io: { stdin: Readable }) {
	const exports = new Map<string, Export>();
	const problems: string[] = [];
	for (const path of paths) {
		const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
		const files = isFolder ? await jsonFilesIn(path) : [path];
		const problemsBefore = problems.length;
		for (const file of files) {
			try {
				exports.set(file, await readExport(file, io));
			} catch (error) {
				problems.push(messageOf(error));
			}
		}
		const hasWorkflow = files.some((file) => exports.get(file)?.workflows.length);
		if (!hasWorkflow && problems.length === problemsBefore) {
			problems.push(holdsNoWorkflow(path));
		}
	}
	return { exports: [...exports.values()], problems };
}

async function jsonFilesIn(folder: string): Promise<string[]> {
	const files = await new fdir({ includeBasePath: true, suppressErrors: false })
		.exclude((name) => name.startsWith('.') || name === 'node_modules')
		.filter((path) => /^(?!\.).*\.json$/is.test(basename(path)))
		.crawl(folder)
		.withPromise();
	return files.sort();
}

function readExport(file: string, io: { stdin: Readable }): Promise<Export> {
	return withExport(file, io, (value, text) => ({
		file,
		workflows: workflowsIn(value),
		lines: nodeLines(text),
	}));
}

function nodeLines(text: string): Map<string, number> {
	const lines = new Map<string, number>();
	visit(text, {
		onObjectProperty(key, _offset, _length, line, _column, pathOf) {
			const path = key === 'name' ? pathOf() : [];
			if (path.at(-2) === 'nodes') lines.set(`/${path.join('/')}`, line + 1);
		},
	});
	return lines;
}
