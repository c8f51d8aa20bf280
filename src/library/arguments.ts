import { types } from 'node:util';
import { MAX_DEPTH } from '../base/json/parse';
import { joinPath } from '../base/json/path';
import { own, type JsonObject } from '../base/json/value';
import { messageOf } from '../base/text';
import { readCall } from '../core/proposal';
import type { Reading } from '../core/proposal/types';
import { unreadable } from '../core/proposal/unreadable';

/** A value that is checked as text, and that the function gets back as the object it was. */
interface Typed {
	steps: string[];
	Type: DateConstructor | typeof URL;
}

export interface ReadArguments {
	reading: Reading;
	/** A copy of checked arguments for the function, with their dates and URLs as objects again. */
	restore(checked: JsonObject): JsonObject;
}

/** Reads a call at once, since its caller could change the arguments after the first `await`. */
export function readToolArguments(name: unknown, args: unknown): ReadArguments {
	const typed: Typed[] = [];
	const restore = (checked: JsonObject) => withTypes(structuredClone(checked), typed);
	try {
		if (typeof args === 'string') throw new TypeError('they are text, but must be an object.');
		const reading = readCall({ name, args });
		if (reading.kind === 'call') findTyped(args, [], typed);
		return { reading, restore };
	} catch (error) {
		const message = `The arguments cannot be read: ${messageOf(error)}`;
		return { reading: unreadable('proposal.malformed', message), restore };
	}
}

function findTyped(value: unknown, steps: string[], found: Typed[]): void {
	if (typeof value !== 'object' || value === null || steps.length > MAX_DEPTH) return;
	if (value instanceof URL) found.push({ steps, Type: URL });
	else if (types.isDate(value) && !Number.isNaN(value.getTime())) found.push({ steps, Type: Date });
	else if (steps.length > 0 && 'toJSON' in value && typeof value.toJSON === 'function') {
		const kind = types.isDate(value)
			? 'an invalid Date'
			: `a ${value.constructor?.name ?? 'class'}`;
		const path = steps.reduce<string>(joinPath, '');
		throw new TypeError(
			`${path} is ${kind}, which the function would get as JSON. Pass JSON data, a Date or a URL.`,
		);
	} else {
		for (const [key, inner] of Object.entries(value)) findTyped(inner, [...steps, key], found);
	}
}

/** Each object is made from the text that was checked, or that a reviewer put in its place. */
function withTypes(args: JsonObject, typed: Typed[]): JsonObject {
	for (const { steps, Type } of typed) {
		const key = steps.at(-1) ?? '';
		const holder = steps
			.slice(0, -1)
			.reduce<JsonObject>((outer, step) => Object(own(outer, step)), args);
		const text = own(holder, key);
		if (typeof text !== 'string') continue;
		const isValid = Type === URL ? URL.canParse(text) : !Number.isNaN(Date.parse(text));
		if (isValid) Object.defineProperty(holder, key, { value: new Type(text) });
	}
	return args;
}
