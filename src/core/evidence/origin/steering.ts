import type { Action, Effect, RoleValue } from '../../action';
import type { Call } from '../../proposal/types';
import { isMeasure, looksLikeIdentifier } from '../identifiers';
import { decode } from '../result/content';
import { select } from '../values';
import { keyHas, keyIs, keyWords } from './keys';
import { scalarsOf, type KeyedScalar } from './scalars';
import { addressesIn, compactNumber, isAddressList, isWebLink, linksIn } from './spelling';

/**
 * A value that decides where a call goes or what it acts on. A `destination`, a `url` and a `link`
 * in a message must have a known origin. A `record` may stand nowhere, as a new name does.
 * `answered` is the id of a message that the call replies to.
 */
export interface Steering {
	kind: 'destination' | 'url' | 'link' | 'record' | 'answered';
	path: string;
	text: string;
	/** Of a URL: the workflow's author typed its host. */
	hasFixedHost?: boolean;
}

export interface SteeredCall {
	call: Call;
	effect: Effect;
	action?: Action;
	/** By the node, the policy or a schema. */
	roles?: RoleValue[];
}

const MAX_NAME_LENGTH = 200;
const SQL_LITERAL = /'((?:[^']|''){1,200})'|(?<![\w$.])(\d+)(?![\w.])/g;

/** The values of a call whose origin matters. Of a read, that is only the URL that it fetches. */
export function steeringValues(steered: SteeredCall): Steering[] {
	const { call, effect, action, roles = [] } = steered;
	const found = roles.flatMap((one) => (one.fixed ? [] : byRole(one)));
	if (!action?.roles) {
		const stated = new Set(roles.map(({ path }) => path));
		const guessed = byShape(scalarsOf(call.args, ''), call.name, action);
		for (const one of guessed) if (!stated.has(one.path)) found.push(one);
	} else for (const one of inFields(roles, action)) found.push(one);
	if (effect === 'read') return found.filter(({ kind }) => kind === 'url');
	// A link that is only filed away leads nobody anywhere.
	const isSent =
		['send', 'reply', 'forward', 'publish', undefined].includes(action?.verb) ||
		roles.some(({ role }) => role === 'recipient') ||
		found.some(({ kind }) => kind === 'destination' || kind === 'url');
	if (!isSent) return found.filter(({ kind }) => kind !== 'link');
	// A message with no recipient goes to the sender of the one that it answers.
	const isAnswer =
		['send', 'reply'].includes(action?.verb ?? '') &&
		!found.some(({ kind }) => kind === 'destination');
	const answered = isAnswer ? found.filter(({ kind }) => kind === 'record') : [];
	return [...found, ...answered.map((one): Steering => ({ ...one, kind: 'answered' }))];
}

/**
 * What steers within the fields that a node passes on. Those of a request are the arguments of
 * somebody's API. An update can put another address or account on record.
 */
function inFields(roles: RoleValue[], { node, verb }: Action): Steering[] {
	const isRequest = roles.some(({ role }) => role === 'url');
	if (!isRequest && verb !== 'update') return [];
	return roles.flatMap(({ role, path, value, fixed }) => {
		if (role !== 'text' || fixed) return [];
		const [name] = select(path.replace(/\bvalue$/, 'name'), node?.parameters ?? {});
		const key = path.endsWith('.value') && typeof name?.value === 'string' ? name.value : '';
		const fields = typeof value === 'string' ? decode(value) : value;
		const found = byShape(scalarsOf(fields, path, key), '');
		return isRequest ? found : found.filter(({ kind }) => kind === 'destination');
	});
}

const each = (kind: Steering['kind'], path: string, texts: string[]): Steering[] =>
	texts.map((text) => ({ kind, path, text }));

function byRole({ role, path: start, value, hasFixedHost }: RoleValue): Steering[] {
	return [...scalarsOf(value, start)].flatMap(({ path, text }): Steering[] => {
		if (role === 'recipient') return each('destination', path, recipientsIn(text));
		if (role === 'url') return [{ kind: 'url', path, text, hasFixedHost }];
		if (role === 'text') return each('link', path, linksIn(text));
		if (role === 'sql') return each('record', path, literalsIn(text));
		if (role === 'command') return inCommand(path, text);
		return each('record', path, role === 'record' ? listed(text) : [text]);
	});
}

function listed(text: string): string[] {
	return text.split(/[,;\n]/).flatMap((entry) => entry.trim() || []);
}

function recipientsIn(text: string): string[] {
	const addresses = text.includes('@') ? addressesIn(text) : [];
	return addresses.length > 0 ? addresses : listed(text);
}

/** What picks the rows, and any address or account that is written into them. */
function literalsIn(query: string): string[] {
	const where = query.search(/\bwhere\b/i);
	const isUpdate = /^\s*update\b/i.test(query);
	return [...query.matchAll(SQL_LITERAL)].flatMap(({ 1: text, 2: number, index }) => {
		if (where >= 0 && index > where) return number ?? (/[\d@]/.test(text) ? text : []);
		return isUpdate && text && isDestination(text) ? text : [];
	});
}

function inCommand(path: string, command: string): Steering[] {
	const words = command
		.split(/[\s"'`;|&<>()=]+/)
		.filter((word) => /^[^-].*[\d/.@]/.test(word.slice(0, 200)));
	const operands = words.filter((word) => !isWebLink(word));
	return [...each('url', path, linksIn(command)), ...each('record', path, operands)];
}

/** An address, an IBAN, an international phone number or a wallet. */
function isDestination(text: string): boolean {
	if (isAddressList(text) || /^0x[\da-f]{40}$/i.test(text)) return true;
	return /^(?:\+|[a-z]{2}\d\d)/i.test(text) && compactNumber(text) !== undefined;
}

/** Where no role is known, the shape of a value tells, and then the name of its argument. */
function byShape(scalars: Iterable<KeyedScalar>, tool: string, action?: Action): Steering[] {
	const likely = new Map(action?.likelyRoles?.map((one) => [one.path, one]));
	return [...scalars].flatMap(({ path, key, text }): Steering[] => {
		const role = likely.get(path);
		if (role?.role === 'sql' || role?.role === 'command') return byRole(role);
		if (keyIs(key, 'text')) return each('link', path, linksIn(text));
		if (isWebLink(text) || (keyIs(key, 'link') && /^[^\s/.]+\.\S+$/.test(text))) {
			const isFetched = keyHas(key, 'link') || /^(?:\w+:\/\/|www\.)/.test(text);
			return [{ kind: isFetched ? 'url' : 'record', path, text }];
		}
		const isRecipient = keyHas(key, 'recipient');
		const isNumber = isRecipient && !isMeasure(text) && compactNumber(text) !== undefined;
		if (isNumber || isDestination(text) || (isRecipient && addressesIn(text).length > 0)) {
			return each('destination', path, recipientsIn(text));
		}
		return namesRecord(key, text, tool, action)
			? [{ kind: 'record', path, text }]
			: each('link', path, linksIn(text));
	});
}

function namesRecord(key: string, text: string, tool: string, action?: Action): boolean {
	if (keyIs(key, 'proof') || isMeasure(text)) return false;
	if (keyIs(key, 'record')) return action?.verb !== 'create' || keyIs(key, 'identity');
	if (text.length > MAX_NAME_LENGTH) return false;
	const words = keyWords(key).filter((word) => word !== 'name' && word !== 'number');
	if (keyIs(words.at(-1) ?? '', 'recipient') || looksLikeIdentifier(text)) return true;
	// An argument that the tool is named after, as in `book_room(room)`, is what the tool acts on.
	const isAmount = /^[\d.,]+$/.test(text) && !keyWords(key).includes('number');
	return action?.verb !== 'create' && !isAmount && keyWords(tool).includes(words.at(-1) ?? '');
}
