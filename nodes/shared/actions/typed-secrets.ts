import { isObject, type JsonObject, type JsonValue } from '../../../src/base/json/value';
import { findSecrets } from '../../../src/base/secrets/find';
import { namesSecret, REDACTED, redactText } from '../../../src/base/secrets/redact';

/** Any other header that an author types may be a key, whatever it is called. */
const PLAIN_HEADER = /^(?:accept(?:-\w+)?|content-\w+|user-agent)$/i;

const isFixed = (text: string) => !text.startsWith('=') || !text.includes('{{');

/** Saved parameters without the secrets that the author typed in. Expressions stay as they are. */
export function withoutTypedSecrets(saved: JsonObject, inHeaders = false): JsonObject {
	const mask = (value: JsonValue, key: string, isHeader: boolean): JsonValue => {
		if (Array.isArray(value)) return value.map((element) => mask(element, key, isHeader));
		if (isObject(value)) return withoutTypedSecrets(value, isHeader);
		if (typeof value !== 'string' || value === '' || !isFixed(value)) return value;
		const name = key === 'value' && typeof saved.name === 'string' ? saved.name : key;
		const isHeaderValue = isHeader && (key === 'value' || value.includes('{'));
		const isSecret = namesSecret(name) || (isHeaderValue && !PLAIN_HEADER.test(name));
		return isSecret ? REDACTED : redactText(value);
	};
	return Object.fromEntries(
		Object.entries(saved).map(([key, value]) => [
			key,
			mask(value, key, inHeaders || /header/i.test(key)),
		]),
	);
}

/** Takes the secrets that stand in an expression's own text out of its value. */
export function maskerFor(expression: string): ((value: unknown) => unknown) | undefined {
	const typed = findSecrets(expression).map(({ start, end }) => expression.slice(start, end));
	const secrets = typed.filter((secret) => !/\{\{|\}\}/.test(secret));
	const mask = (value: unknown): unknown => {
		if (typeof value === 'string') {
			return secrets.reduce((text, secret) => text.replaceAll(secret, REDACTED), value);
		}
		if (Array.isArray(value)) return value.map(mask);
		if (!isObject(value) || 'toJSON' in value) return value;
		return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mask(inner)]));
	};
	return secrets.length > 0 ? mask : undefined;
}
