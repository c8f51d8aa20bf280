import { joinPath } from '../base/json/path';
import { isObject, type JsonObject } from '../base/json/value';
import type { Action, Role, RoleValue } from '../core/action';
import { anyOf, plainKey } from '../core/evidence/words';
import readingCommands from './data/reading-commands.json';
import { effectOfMethod } from './method';

type Shown = Pick<Action, 'effect' | 'verb'>;

const READ: Shown = { effect: 'read', verb: 'get' };
/** Enough to tell a statement by, and a bound on the time that the patterns take. */
const MAX_LOOKED_AT = 10_000;
const SQL_CHANGE =
	/(?:^|[;(])\s{0,20}(?:(delete)\s+from\s|(insert)\s+into\s|(update)\s+\S+\s+set\s|(?:drop|truncate)\s+table\s)/i;
const SQL_READ = /^\s*(?:select|show|explain)\s/i;
const READING_COMMAND = new RegExp(`^(?:sudo )?${anyOf(readingCommands)}(?: |$)`);
const MAY_WRITE = /[>`]|\$\(|\s-(?:delete|exec|ok|fprint)/;

/** An argument whose name tells something. */
export interface TellingArgument {
	/** In lower case, without separators. */
	key: string;
	path: string;
	text: string;
}

const TELLS = /(?:method|command|cmd|query|sql|statement|input|ur[li]|path)$/i;

/** Looks one level down too, as into `{ input: { query } }`. */
export function tellingArguments(args: JsonObject, start = ''): TellingArgument[] {
	const found: TellingArgument[] = [];
	for (const key in args) {
		const value = args[key];
		if (typeof value === 'string' && TELLS.test(key)) {
			found.push({ key: plainKey(key), path: joinPath(start, key), text: value });
		} else if (isObject(value) && start === '') {
			for (const inner of tellingArguments(value, joinPath(start, key))) found.push(inner);
		}
	}
	return found;
}

/** What a general tool was given: a statement, a method or a command. This parses nothing. */
export function effectInArguments(telling: TellingArgument[]): Shown | undefined {
	const shown = telling.flatMap(
		({ key, text }) => effectOfText(key, text.slice(0, MAX_LOOKED_AT)) ?? [],
	);
	return shown.find(({ effect }) => effect !== 'read') ?? shown[0];
}

function effectOfText(key: string, text: string): Shown | undefined {
	if (key === 'method' && /^(?:get|head|post|put|patch|delete)$/i.test(text)) {
		const effect = effectOfMethod(text);
		return effect === 'read' ? READ : { effect, verb: effect === 'write' ? undefined : 'delete' };
	}
	if (key === 'command' || key === 'cmd') return isReadingCommand(text) ? READ : undefined;
	if (!/^(?:(?:sql)?query|sql|(?:sql)?statement|input)$/.test(key)) return undefined;
	const change = SQL_CHANGE.exec(text);
	if (!change) return SQL_READ.test(text) ? READ : undefined;
	const verb = (change[2] ?? change[3] ?? 'delete').toLowerCase();
	return { effect: verb === 'delete' ? 'destructive' : 'write', verb };
}

function isReadingCommand(command: string): boolean {
	const text = command.replace(/2>(?:&1|\/dev\/null)/g, '').trim();
	return (
		!MAY_WRITE.test(text) &&
		text.split(/[|&;\n]+/).every((part) => READING_COMMAND.test(part.trim()))
	);
}

const ROLE_BY_KEY: Array<[RegExp, Role]> = [
	[/^(?:url|uri)$/, 'url'],
	[/^(?:file)?path$/, 'path'],
	[/^sql(?:query|statement)?$/, 'sql'],
	[/^(?:command|cmd)$/, 'command'],
];

/** The arguments whose names leave little doubt about their role. */
export function likelyRolesIn(telling: TellingArgument[]): RoleValue[] {
	return telling.flatMap(({ key, path, text }) => {
		const isQuery =
			key === 'query' && /^\s*select\s[^]*\sfrom\s/i.test(text.slice(0, MAX_LOOKED_AT));
		const role = isQuery ? 'sql' : ROLE_BY_KEY.find(([keys]) => keys.test(key))?.[1];
		return role && text !== '' ? { role, path, value: text } : [];
	});
}
