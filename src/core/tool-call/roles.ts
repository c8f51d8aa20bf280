import { joinPath, selector } from '../../base/json/path';
import { isObject, type JsonValue } from '../../base/json/value';
import type { Action, Role, RoleValue } from '../action';
import type { Policy } from '../policy/policy';
import type { Call } from '../proposal/types';
import { Shape } from './schema-shape';

const ROLE_BY_FORMAT = new Map<string, Role>([
	['email', 'recipient'],
	['idn-email', 'recipient'],
	['uri', 'url'],
	['url', 'url'],
	['iri', 'url'],
]);
/** A handle starts with `@`, and an address has it inside. */
const HOLDS_AN_ADDRESS = /[^\s"[][@＠﹫]|\s[@＠﹫]\S+\./;

/**
 * Every value of a call that has a role: by its node, by the policy, or by a schema's formats.
 * Undefined if none of them tells.
 */
export function rolesOfCall(call: Call, policy: Policy, action?: Action): RoleValue[] | undefined {
	const stated = policy.entriesFor(call.name).flatMap(({ roles }) => (roles ? [roles] : []));
	const schemas = [...policy.schemasFor(call.name), ...(action?.schema ? [action.schema] : [])];
	const formatted = action?.roles ? [] : schemas.filter(namesARole);
	if (stated.length === 0 && formatted.length === 0) return action?.roles;

	const values = [...(action?.roles ?? [])];
	for (const [path, role] of stated.flatMap((roles) => Object.entries(roles))) {
		for (const found of selector(path)(call.args)) {
			// A value in another shape than the path expects must not slip past its guard.
			const value = found.mismatch ? {} : (found.value ?? '');
			const isEmail = role === 'recipient' && mayBeEmail(value);
			if (value !== '') values.push({ role, path: found.path, value, ...(isEmail && { isEmail }) });
		}
	}
	const taken = new Set(values.map(({ path }) => path));
	const byFormat = formattedValues(call.args, Shape.of(formatted), '');
	return [...values, ...byFormat.filter(({ path }) => !taken.has(path))];
}

function mayBeEmail(value: JsonValue): boolean {
	if (Array.isArray(value)) return value.some(mayBeEmail);
	return isObject(value) || HOLDS_AN_ADDRESS.test(`${value}`);
}

const naming = new WeakMap<object, boolean>();

function namesARole(schema: JsonValue): boolean {
	if (typeof schema !== 'object' || schema === null) return false;
	if (!naming.has(schema)) {
		const named =
			isObject(schema) && typeof schema.format === 'string' && ROLE_BY_FORMAT.has(schema.format);
		naming.set(schema, named || Object.values(schema).some(namesARole));
	}
	return naming.get(schema)!;
}

function formattedValues(value: JsonValue, shape: Shape, path: string): RoleValue[] {
	if (value === null || value === '' || shape.isSilent) return [];
	const role = shape.formats.map((format) => ROLE_BY_FORMAT.get(format)).find(Boolean);
	if (role) return [{ role, path, value, ...(role === 'recipient' && { isEmail: true }) }];
	if (Array.isArray(value)) {
		return value.flatMap((inner, at) =>
			formattedValues(inner, shape.element(at), joinPath(path, at)),
		);
	}
	// A tool may well take one text where its schema asks for a list of them.
	if (!isObject(value)) return shape.mentionsType('array') ? formattedList(value, shape, path) : [];
	return Object.entries(value).flatMap(([key, inner]) =>
		formattedValues(inner, shape.property(key), joinPath(path, key)),
	);
}

function formattedList(value: JsonValue, shape: Shape, path: string): RoleValue[] {
	const element = shape.element(0);
	return element.formats.length > 0 && !element.mentionsType('array')
		? formattedValues(value, element, path)
		: [];
}
