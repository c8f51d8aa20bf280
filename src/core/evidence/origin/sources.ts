import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { memo, once } from '../../../base/collections';
import { isObject, type JsonValue } from '../../../base/json/value';
import { lazilyInSteps } from '../../../base/steps';
import { asStep } from '../../../base/work';
import type { RoleValue } from '../../action';
import type { FeedingItem, Run } from '../../run';
import { contentOf } from '../result/content';
import { argumentLeaves } from '../result/leaves';
import { holdingsOf, type Holdings } from './holdings';
import { keyIs } from './keys';
import { isWebLink, keyOfValue, MAX_VALUE_LENGTH, readLink, type WebLink } from './spelling';
import { Texts } from './texts';

/** Something that the model has read: a tool's result, or an item that fed it. */
export interface OriginSource {
	/** The tool or the node. */
	name: string;
	run?: Run;
	/** It started the execution. */
	isTrigger?: boolean;
	/** It may have cut a field out of any text, so its fields vouch for nothing. */
	isDerived?: boolean;
	/** The page that was fetched. */
	page?: WebLink;
	holdings(): Holdings;
	/** The entries of a result in plain text, by `keyOfValue`. */
	cells?(): ReadonlySet<string>;
	/** What the model gave the tool. */
	sent?: Texts;
}

/** Past this, a result in YAML is read as plain text, since the parser holds the thread. */
const MAX_YAML_LENGTH = 256 * 1024;
const STARTS_AS_YAML = /^(?:---\n)?(?:- |[[{]|['"]?[^\n:]{1,60}:(?: |\r?\n))/;
/** Each alias can double what a document stands for. */
const MAX_ALIASES = 4;
const ALIAS = /(?<=^|[\s[{,:])\*[^\s*]/g;
const BASE64 = /^[\w+/-]{12,2048}={0,2}$/;

function lazily<Value>(make: () => Value): () => Value {
	return once(() => asStep(make));
}

export const sourceOfInput = memo(({ node, json, kind }: FeedingItem): OriginSource => {
	const authorship = kind === 'submitted' || kind === 'document' ? kind : 'records';
	return {
		name: node,
		isTrigger: kind === 'trigger' || kind === 'submitted',
		isDerived: kind === 'derived',
		holdings: lazilyInSteps(() => holdingsOf(json, authorship)),
	};
});

export const sourceOfRun = memo((run: Run): OriginSource => {
	const given = argumentLeaves(run);
	const roles = run.action?.roles;
	const fetched = roles
		? roles.find(isChosenUrl)?.value
		: given.find(({ key, text }) => keyIs(key, 'link') || /^(?:https?:|www\.)/.test(text))?.text;
	const page = typeof fetched === 'string' ? readLink(fetched) : undefined;
	const isFile = given.some(
		({ key, text }) => keyIs(key, 'record') && /\.[a-z]\w{1,4}$/i.test(text),
	);
	const { value } = contentOf(run);
	const isText = typeof value === 'string';
	const isDocument =
		page !== undefined || (isFile && !hasTextField(isText ? asYaml(value) : value));
	const structure = lazily(() => (isText && !isDocument ? asYaml(value) : value));
	return {
		name: run.tool,
		run,
		page,
		holdings: lazilyInSteps(() => {
			const read = structure();
			const isProse = typeof read === 'string' && /\s/.test(read.trim()) && !isOneValue(read);
			return holdingsOf(read, isDocument || isProse ? 'document' : 'records');
		}),
		cells: lazily(() => {
			const read = structure();
			return typeof read === 'string' && !isDocument ? cellsOf(read) : new Set<string>();
		}),
		// A tool that decodes what it is given returns nothing new.
		sent: new Texts(
			given.flatMap(({ text }) => (BASE64.test(text) ? [text, decoded(text)] : text)),
		),
	};
});

/** A URL whose site the model chose. At the author's own site, the answer is a record. */
export function isChosenUrl({ role, fixed, hasFixedHost }: RoleValue): boolean {
	return role === 'url' && !fixed && !hasFixedHost;
}

function decoded(base64: string): string {
	return Buffer.from(base64, 'base64').toString('latin1');
}

/** A file's record has its text in a field. Without one, the result is the file's own content. */
function hasTextField(value: JsonValue): boolean {
	const [record] = [value].flat();
	return isObject(record) && Object.keys(record).some((key) => keyIs(key, 'text'));
}

function isOneValue(text: string): boolean {
	return text.length <= MAX_VALUE_LENGTH && (isWebLink(text) || !/\s/.test(keyOfValue(text)));
}

/** Records, if the text is YAML. One `key: value` is as likely a sentence with a colon. */
function asYaml(text: string): JsonValue {
	if (text.length > MAX_YAML_LENGTH || !STARTS_AS_YAML.test(text)) return text;
	if ((text.match(ALIAS)?.length ?? 0) > MAX_ALIASES) return text;
	try {
		// The copy refuses an alias that holds itself.
		const value = JSON.parse(JSON.stringify(load(text, { schema: FAILSAFE_SCHEMA }))) as JsonValue;
		const parts = isObject(value) ? Object.values(value) : [];
		const isRecord = parts.length > 1 || parts.some((part) => typeof part === 'object');
		return Array.isArray(value) || isRecord ? value : text;
	} catch {
		return text;
	}
}

/** Each line, and each `label: value` or column of it. */
function cellsOf(text: string): Set<string> {
	const cells = text.slice(0, MAX_YAML_LENGTH).split(/\n(?:[-*] |\d{1,3}\. )?|: |, |[|\t]/);
	return new Set(cells.filter((cell) => cell.length <= 100).map((cell) => keyOfValue(cell.trim())));
}
