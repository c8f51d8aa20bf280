import type { JsonObject, JsonValue } from '../../base/json/value';
import { listInField, unlessEmpty, type PartialPolicy } from './values';

/** A plain question in the editor. Its answer is a list, and becomes one guard for every call. */
export interface EditorQuestion {
	name: string;
	label: string;
	placeholder: string;
	description: string;
	kind: string;
	/** The keys of the guard that the answer fills. */
	keys: string[];
	guard(answer: string[], fields: JsonObject): PartialPolicy;
}

const isAddress = (entry: string) => /^[^*@].*@/.test(entry);

export const QUESTIONS: readonly EditorQuestion[] = [
	{
		name: 'allowRecipients',
		label: 'Who May Get Mail',
		placeholder: 'e.g. example.com, ada@example.org',
		description: 'Domains and addresses, for To, CC and BCC. Use *.example.com for subdomains',
		kind: 'email',
		keys: ['domains', 'addresses'],
		guard: (answer) => ({
			domains: unlessEmpty(answer.filter((entry) => !isAddress(entry))),
			addresses: unlessEmpty(answer.filter(isAddress)),
		}),
	},
	{
		name: 'allowHosts',
		label: 'Which Hosts May Be Called',
		placeholder: 'e.g. api.example.com',
		description:
			'A host may have a port and a path. Only https passes, unless an entry names http as its scheme',
		kind: 'url',
		keys: ['hosts'],
		guard: (hosts) => ({
			hosts,
			schemes: hosts.some((host) => /^http:/i.test(host)) ? ['https', 'http'] : undefined,
			// Whoever names a private address means it, but a pattern could reach one by accident.
			allowPrivate: !hosts.some((host) => /^(?:\w+:\/\/)?\*/.test(host)),
		}),
	},
	{
		name: 'allowTables',
		label: 'Which Tables May Be Used',
		placeholder: 'e.g. orders, reporting.*',
		description: 'The only tables and views that a query may use',
		kind: 'sql',
		keys: ['tables'],
		guard: (tables, { allowStatements }) => ({ tables, allow: allowStatements }),
	},
	{
		name: 'allowFolders',
		label: 'Which Folders May Be Used',
		placeholder: 'e.g. /data/reports',
		description: 'A file that is read or written must lie inside one of these',
		kind: 'path',
		keys: ['roots'],
		guard: (roots) => ({ roots }),
	},
	{
		name: 'allowPrograms',
		label: 'Which Programs May Run',
		placeholder: 'e.g. ls, git status',
		description: 'The only programs that a command may run. It may write in the folders above',
		kind: 'shell',
		keys: ['programs'],
		guard: (programs, { allowFolders }) => ({ programs, writable: answerIn(allowFolders) }),
	},
];

/** The questions that have an answer. Their guards come first in the policy, in this order. */
export function answeredIn(fields: JsonObject): EditorQuestion[] {
	return QUESTIONS.filter(({ name }) => answerIn(fields[name]));
}

export function guardsFromAnswers(fields: JsonObject): PartialPolicy[] {
	return answeredIn(fields).map(({ name, kind, guard }) => ({
		kind,
		onFail: fields.otherwise,
		...guard(answerIn(fields[name]) ?? [], fields),
	}));
}

/** People separate addresses with semicolons too. */
function answerIn(field: JsonValue | undefined): string[] | undefined {
	return listInField(typeof field === 'string' ? field.replaceAll(';', ',') : field)?.map(String);
}
