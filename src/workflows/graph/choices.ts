import type { JsonValue } from '../../base/json/value';
import type { RoleValue } from '../../core/action';
import type { WorkflowNode } from '../export';
import { literalOf } from '../expression/syntax';
import { stringsIn } from '../values';
import type { Graph } from './graph';
import { constantOf } from './field-reads';
import type { ProvenanceTracer } from './provenance';
import { readsInCode, syntaxOf } from './reads';

/** An expression inside a parameter. */
export interface Slot {
	/** A model may have written its value. */
	chosen: boolean;
	/** The arguments that it reads, of a tool or of a call that a gate of version 1 released. */
	arguments: string[];
	/** It is one argument of a tool, unchanged, and of this type. */
	sole?: 'text' | 'other';
}

/** One text of a parameter that has a role, as what the author typed and the slots between. */
export interface Choice extends Pick<RoleValue, 'role' | 'path' | 'dialect' | 'isEmail'> {
	parts: Array<string | Slot>;
}

const BRACES = /\{\{([^]*?)(?:\}\}|$)/;
const FROM_AI = /\$from_?ai\s*\(\s*(?:['"`]([\w-]+))?/gi;

/** The arguments that a tool's parameters take. The catalogue writes a placeholder as `$fromAI`. */
export function modelArgumentsOf(graph: Graph, tool: WorkflowNode): string[] {
	const values = (graph.profile(tool).roles ?? []).map(({ value }) => value);
	return [...new Set(askedIn([tool.parameters, ...values]))];
}

/** The names that a text asks the model for with `$fromAI`. */
function askedIn(value: JsonValue): string[] {
	return stringsIn(value).flatMap((text) =>
		[...text.matchAll(FROM_AI)].map(([, name = '']) => name),
	);
}

export function choicesOf(graph: Graph, tracer: ProvenanceTracer, node: WorkflowNode): Choice[] {
	return (graph.profile(node).roles ?? []).flatMap(({ value, ...place }) =>
		stringsIn(value)
			.map((text) => ({ ...place, parts: choiceParts(graph, tracer, node, text) }))
			.filter(({ parts }) => parts.length > 0),
	);
}

export function choiceParts(
	graph: Graph,
	tracer: ProvenanceTracer,
	node: WorkflowNode,
	text: string,
): Choice['parts'] {
	const slotOf = (code: string): Slot | string => {
		const asked = askedIn(code);
		const { model, argument } = tracer.trace(node, readsInCode(code));
		const names = argument === undefined ? asked : [...asked, argument];
		if (!model && names.length === 0)
			return constantOf(graph, node, code) ?? { chosen: false, arguments: [] };
		return {
			chosen: true,
			arguments: names,
			sole: asked.length === 1 ? soleType(code) : undefined,
		};
	};
	return text
		.replace(/^=/, '')
		.split(BRACES)
		.map((part, index) => (index % 2 === 0 ? part : slotOf(part)))
		.filter((part) => part !== '');
}

function soleType(code: string): Slot['sole'] {
	const call = syntaxOf(code);
	if (call?.type !== 'CallExpression' || call.callee.type !== 'Identifier') return undefined;
	if (!/^\$from_?ai$/i.test(call.callee.name)) return undefined;
	const type = literalOf(call.arguments[2])?.toLowerCase() ?? 'string';
	if (type === 'string') return 'text';
	return type === 'number' || type === 'boolean' ? 'other' : undefined;
}

export function slotsOf({ parts }: Pick<Choice, 'parts'>): Slot[] {
	return parts.filter((part) => typeof part !== 'string');
}

export function isChosen(choice: Pick<Choice, 'parts'>): boolean {
	return slotsOf(choice).some((slot) => slot.chosen);
}

/** The text with something in each slot. `before` is the text up to there. */
export function fill({ parts }: Choice, filling: (slot: Slot, before: string) => string): string {
	return parts.reduce<string>(
		(text, part) => text + (typeof part === 'string' ? part : filling(part, text)),
		'',
	);
}

/** The first part of a URL in which a model has a say. */
export function chosenUrlPart(choice: Choice): 'host' | 'path' | 'query' | undefined {
	const [before, after] = fill(choice, ({ chosen }) => (chosen ? '\0' : 'x')).split('\0', 2);
	if (after === undefined) return undefined;
	if (/[?#]/.test(before)) return 'query';
	return before.replace(/^[^/]*\/\//, '').includes('/') ? 'path' : 'host';
}
