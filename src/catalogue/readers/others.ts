import { isObject, type JsonObject } from '../../base/json/value';
import { parameterAsText, isFixed, parameterAt, plainText } from '../authored';
import codeEffects from '../data/code-effects.json';
import { guessAction } from '../guess';
import { reasons } from '../reasons';
import { isToolkit } from '../tool-name';
import type { ParameterReader, ReadNode } from './reader';

/** Code, a workflow or an MCP server can do anything, so only the tool's name is left to go by. */
export function nameReader({ type, isTool, toolName }: ReadNode): ParameterReader {
	if (type === 'mcpClient') {
		return {
			decidedBy: ['tool'],
			read: ({ tool }) => guessAction(plainText(isObject(tool) ? tool.value : tool), {}),
		};
	}
	return {
		read(_parameters, input = {}, tool = '') {
			if (!isToolkit(type)) return guessAction(isTool ? toolName : '', input);
			return guessAction(tool.startsWith(toolName) ? tool.slice(toolName.length) : tool, input);
		},
	};
}

const CALLS_OUT = new RegExp(codeEffects.join('|'));
const SCRIPTS = ['jsCode', 'pythonCode', 'functionCode', 'code'];

/** A script that shows no way of reaching outside only reshapes its items. */
export function codeReader({ saved }: ReadNode): ParameterReader {
	const reachesOutside = callsOut(saved);
	return { read: () => (reachesOutside ? { basis: 'none' } : { effect: 'read' }) };
}

export function callsOut(saved: JsonObject): boolean {
	return SCRIPTS.some((name) => {
		const script = saved[name] ?? '';
		return !isFixed(script) || CALLS_OUT.test(parameterAsText(script));
	});
}

export function graphqlReader(): ParameterReader {
	return {
		decidedBy: ['query'],
		read: ({ query }) =>
			typeof query === 'string' && !/\bmutation\b/.test(query) ? { effect: 'read' } : {},
	};
}

/** A MongoDB pipeline reads, unless a stage stores its result. `$out` replaces a collection. */
export function pipelineReader(): ParameterReader {
	return {
		decidedBy: ['query'],
		read({ query = '' }) {
			const text = parameterAsText(query);
			if (text.includes('$out')) return { effect: 'destructive' };
			// An escape could spell either stage.
			return { effect: /\$merge\b|\\u00[2-7]/.test(text) ? 'write' : 'read' };
		},
	};
}

/** SSH's upload joins the folder that a guard checks with a file name. */
export function uploadReader({ saved }: ReadNode): ParameterReader {
	const path = 'options.fileName';
	return {
		read(parameters) {
			const name = plainText(parameterAt(parameters, path));
			if (isFixed(parameterAt(saved, path)) || !/[/\\]/.test(name)) return {};
			const message =
				'The file name holds a folder, so the file can land outside the checked path.';
			const finding = reasons.finding('action.other-target', message, { path });
			return { doubts: [{ ...finding, about: 'path' }] };
		},
	};
}
