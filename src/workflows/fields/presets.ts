import { READ_ONLY_PROGRAMS } from '../../core/guards/shell';

/** A guard with its fields filled in for a common job. */
export interface Preset {
	name: string;
	label: string;
	kind: string;
	/** The fields to show, with their starting values. None of them may be left empty. */
	fields: Record<string, string>;
	/** Further fields to show, which may stay empty. */
	optional: string[];
	/** The guard counts only for a call that holds personal data. */
	forPersonalData?: boolean;
}

export const PRESETS: readonly Preset[] = [
	{
		name: 'readOnlySql',
		label: 'Read-Only SQL',
		kind: 'sql',
		fields: { dialect: 'postgres' },
		optional: ['tables'],
	},
	{
		name: 'safeShell',
		label: 'Safe Shell',
		kind: 'shell',
		fields: { programs: READ_ONLY_PROGRAMS.join(', ') },
		optional: ['writable'],
	},
	{
		name: 'workspaceFiles',
		label: 'Workspace Files',
		kind: 'path',
		// The one folder that n8n's file nodes may use by default.
		fields: { roots: '~/.n8n-files' },
		optional: [],
	},
	{
		name: 'internalEmail',
		label: 'Internal Email',
		kind: 'email',
		fields: { domains: '', maxRecipients: '10' },
		optional: [],
	},
	{
		name: 'noPersonalData',
		label: 'No Personal Data to Outsiders',
		kind: 'email',
		fields: { domains: '' },
		optional: ['addresses'],
		forPersonalData: true,
	},
];
