import known from './data/nodes.json';
import readingDefaults from './data/reading-defaults.json';
import { isFixedSqlRead, isGraphqlRead, namesARead } from './operations';
import { listOf, stringsIn, parameterText, type WorkflowNode } from './workflow';

const GATES = [
	'enforceToolCall',
	'requireCounterPosition',
	'evidenceGate',
	'approvalCheckpoint',
	'protectTools',
] as const;

/**
 * What a node does with an item. A `router` hands it on as it is, a `transform` reshapes it, and a
 * `reader` replaces it. A `reply` answers whoever asked. A `message` is an `effect` that tells people.
 */
export type Role =
	| (typeof GATES)[number]
	| 'model'
	| 'router'
	| 'transform'
	| 'reader'
	| 'reply'
	| 'message'
	| 'effect'
	| 'subWorkflow';

const CODE_EFFECT = new RegExp(known.codeEffects.join('|'));
const SELECTORS = new Map(Object.entries(known.selectors));
/** For each type, the resources whose default operation reads. An export omits default values. */
const READING_DEFAULTS = new Map<string, string[]>(Object.entries(readingDefaults));
const ROLE_BY_TYPE = new Map<string, Role>([
	...typed(known.models, 'model'),
	...typed(known.routers, 'router'),
	...typed(known.transforms, 'transform'),
	...typed(known.replies, 'reply'),
	...typed([...known.readers, ...known.oldTriggers], 'reader'),
	...typed(['executeWorkflow', 'toolWorkflow'], 'subWorkflow'),
]);

function typed(types: string[], role: Role): Array<[string, Role]> {
	return types.map((type) => [type, role]);
}

/** What is not known to be harmless is a side effect. */
export function roleOf(node: WorkflowNode): Role {
	if (node.disabled) return 'router';
	if (node.vendor === 'gates' && node.type === 'auditTrail') {
		return node.parameters.operation === undefined || node.parameters.operation === 'recordOutcome'
			? 'router'
			: 'reader';
	}
	const type = baseType(node);
	const role = gateOf(node) ?? (node.vendor === 'n8n' ? ROLE_BY_TYPE.get(type) : undefined);
	if (role) return role;
	if (node.hasLanguageModel || callsModelApi(node)) return 'model';
	if (type.endsWith('Trigger')) return 'reader';
	if (isCode(node))
		return scriptsOf(node).some((code) => CODE_EFFECT.test(code)) ? 'effect' : 'transform';
	if (onlyReads(node, type)) return 'reader';
	return known.messengers.includes(type) && sendsMessage(node) ? 'message' : 'effect';
}

export function gateOf({ vendor, type }: WorkflowNode) {
	return vendor === 'gates' ? GATES.find((gate) => gate === type) : undefined;
}

/** n8n makes `slackTool` from `slack`, with the same parameters. */
export function baseType({ type }: WorkflowNode): string {
	return ROLE_BY_TYPE.has(type) ? type : type.replace(/Tool$/, '');
}

function isCode({ vendor, type }: WorkflowNode): boolean {
	return vendor === 'n8n' && known.code.includes(type);
}

export function scriptsOf(node: WorkflowNode): string[] {
	return isCode(node) ? stringsIn(node.parameters) : [];
}

function callsModelApi({ type, parameters }: WorkflowNode): boolean {
	const url = parameterText(parameters.url);
	return type === 'httpRequest' && known.modelUrls.some((part) => url.includes(part));
}

function sendsMessage({ parameters }: WorkflowNode): boolean {
	return /^(?:$|send|post|reply|create|publish|push)/.test(parameterText(parameters.operation));
}

function onlyReads({ vendor, version, parameters }: WorkflowNode, type: string): boolean {
	const operation = parameterText(parameters.operation);
	if (vendor !== 'n8n') return namesARead(operation);
	const selector = SELECTORS.get(type);
	if (selector) {
		const chosen = selector.parameters.map((name) =>
			parameterText(parameters[name]).replace(/^=/, ''),
		);
		return chosen.every((value) => value === '' || selector.reading.includes(value));
	}
	if (/vectorStore/i.test(type))
		return !type.endsWith('Insert') && /^(?:$|load|retrieve)/.test(parameterText(parameters.mode));
	if (type === 'graphql') return isGraphqlRead(parameterText(parameters.query));
	if (type.startsWith('mcp')) {
		const tools =
			parameters.include === 'selected' ? listOf(parameters.includeTools) : [parameters.tool];
		return tools.map(parameterText).every(namesARead);
	}
	const query = parameterText(parameters.query) || parameterText(parameters.sqlQuery);
	if (operation === 'executeQuery' || (operation === '' && isFixedSqlRead(query)))
		return isFixedSqlRead(query);
	if (operation !== '') return namesARead(operation);
	const resources = READING_DEFAULTS.get(`${type}@${version}`) ?? READING_DEFAULTS.get(type);
	return resources?.includes(parameterText(parameters.resource)) ?? false;
}
