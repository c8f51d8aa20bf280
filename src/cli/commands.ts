import type { Command } from './command';

interface Entry {
	summary: string;
	/** Imported on use, so that no command pays for another's dependencies. */
	load(): Promise<{ command: Command }>;
}

/** Every command, in the order of the help. */
export const COMMANDS: Record<string, Entry> = {
	check: { summary: 'Decide items as a gate would', load: () => import('./check') },
	suggest: { summary: 'Draft a policy from past calls', load: () => import('./suggest') },
	replay: {
		summary: 'Show which past decisions a new policy would change',
		load: () => import('./replay'),
	},
	scan: {
		summary: 'Find ways around the gates in exported workflows',
		load: () => import('./scan'),
	},
	protect: {
		summary: 'Put gates into an exported workflow',
		load: () => import('./protect'),
	},
	proxy: {
		summary: 'Put a policy between an MCP client and its server',
		load: () => import('./proxy'),
	},
	status: {
		summary: 'Count the decisions, pending approvals and top reasons',
		load: () => import('./audit/status'),
	},
	pause: {
		summary: 'Stop all writes, on a store or in one workflow',
		load: async () => ({ command: (await import('./audit/pause')).pause }),
	},
	resume: {
		summary: 'Lift a pause',
		load: async () => ({ command: (await import('./audit/pause')).resume }),
	},
	metrics: {
		summary: "Print the store's figures for Prometheus",
		load: () => import('./audit/metrics'),
	},
	console: {
		summary: 'Serve the console on this machine',
		load: () => import('./console'),
	},
	health: {
		summary: 'Check that the store is in working order',
		load: () => import('./audit/health'),
	},
	logs: { summary: 'Print the newest records, or follow them', load: () => import('./audit/logs') },
	export: {
		summary: 'Write the trail as JSON Lines, CSV or an HTML report',
		load: () => import('./audit/export'),
	},
	verify: {
		summary: 'Check that no record was edited, removed or reordered',
		load: () => import('./audit/verify'),
	},
	head: {
		summary: 'Print the signed head of the trail, to keep elsewhere',
		load: () => import('./audit/head'),
	},
	keys: {
		summary: 'Print the public key, make a key, or rotate it',
		load: () => import('./audit/keys'),
	},
	prune: {
		summary: 'Remove old records, and leave the rest verifiable',
		load: () => import('./audit/prune'),
	},
};
