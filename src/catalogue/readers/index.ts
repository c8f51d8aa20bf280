import { httpReader } from './http';
import { mailReader, shareReader } from './mail';
import { codeReader, graphqlReader, nameReader, pipelineReader, uploadReader } from './others';
import type { ParameterReader, ReadNode } from './reader';

const READERS = {
	sql: async (node: ReadNode) => (await import('./sql')).sqlReader(node),
	shell: async () => (await import('./shell')).shellReader(),
	http: httpReader,
	mail: mailReader,
	share: shareReader,
	code: codeReader,
	graphql: graphqlReader,
	name: nameReader,
	pipeline: pipelineReader,
	upload: uploadReader,
};

export type ReaderName = keyof typeof READERS;

export async function loadReader(name: ReaderName, node: ReadNode): Promise<ParameterReader> {
	return await READERS[name](node);
}
