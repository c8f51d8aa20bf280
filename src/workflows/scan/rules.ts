/** What `scan` reports, in the order of the report. */
export const RULES = {
	'scan.ungated-path': {
		meaning: "A model's output reaches a side effect without passing Enforce Tool Call.",
		fix: 'Put Enforce Tool Call before the side effect, and wire only Allowed to it.',
	},
	'scan.unprotected-tool': {
		meaning: 'An agent or an MCP server has a tool that can write, outside Protect Tools.',
		fix: 'Attach the tool to Protect Tools, and Protect Tools to the agent.',
	},
	'scan.n8n-tool': {
		meaning: "A tool holds n8n's own API, with which an agent can read or edit its gates.",
		fix: 'Remove the tool.',
	},
	'scan.raw-output': {
		meaning: "A side effect reads the model's own output, which is not what the gate checked.",
		fix: 'Read {{ $json.gate.call.args.NAME }} instead.',
	},
	'scan.review-link': {
		meaning: 'A review link can reach a model, which could then approve its own call.',
		fix: 'Send Review only to people and to Approval Checkpoint. Give the agent gate.feedback alone.',
	},
	'scan.gate-miswired': {
		meaning: 'A gate is wired so that it does not decide what runs.',
		fix: 'Wire side effects to Allowed or Approved. On other outputs, only post gate.summary.',
	},
	'scan.gate-disabled': {
		meaning: 'A gate is disabled, so it checks nothing.',
		fix: 'Enable the node.',
	},
	'scan.gate-pinned': {
		meaning: 'A gate has pinned data, which a manual run emits unchecked.',
		fix: 'Unpin its data.',
	},
	'scan.gate-log-only': {
		meaning: 'A gate is in log-only mode, so it stops nothing.',
		fix: 'Set its mode to Enforce.',
	},
	'scan.policy-from-item': {
		meaning: "An expression in a gate's policy reads an item, which the agent can write.",
		fix: 'Type the value in, or take it from $vars or a credential.',
	},
};

export type RuleCode = keyof typeof RULES;

export interface ScanFinding {
	code: RuleCode;
	/** The node to change. */
	node: string;
	/** The nodes that are involved, in the order of the flow. */
	path: string[];
	message: string;
	fix: string;
}

export function scanFinding(
	code: RuleCode,
	node: { name: string },
	message: string,
	details?: Partial<ScanFinding>,
): ScanFinding {
	return { code, node: node.name, path: [node.name], message, fix: RULES[code].fix, ...details };
}
