import { isObject, own, type JsonObject, type JsonValue } from '../../base/json/value';

/** A part of a schema, with the root that its `$ref`s start from. */
interface Branch {
	schema: JsonObject;
	root: JsonObject;
}

/** All that some schemas say about one place in the arguments, whichever alternative holds. */
export class Shape {
	private constructor(private readonly branches: Branch[]) {}

	static of(schemas: JsonObject[]): Shape {
		return new Shape(schemas.flatMap((schema) => expand(schema, schema, new Set())));
	}

	mentionsType(type: string): boolean {
		return this.branches.some(({ schema }) => [schema.type].flat().includes(type));
	}

	get isSilent(): boolean {
		return this.branches.length === 0;
	}

	get formats(): string[] {
		return this.branches.flatMap(({ schema: { format } }) =>
			typeof format === 'string' ? format : [],
		);
	}

	get namesProperties(): boolean {
		return this.branches.some(({ schema }) => isObject(schema.properties));
	}

	names(key: string): boolean {
		return this.branches.some(
			({ schema: { properties, required } }) =>
				(isObject(properties) && Object.hasOwn(properties, key)) ||
				(Array.isArray(required) && required.includes(key)),
		);
	}

	property(key: string): Shape {
		return this.inner(
			({ properties, additionalProperties }) =>
				(isObject(properties) ? own(properties, key) : undefined) ?? additionalProperties,
		);
	}

	element(index: number): Shape {
		return this.inner(({ prefixItems, items }) => {
			const tuple = [prefixItems, items].find(Array.isArray);
			return tuple?.[index] ?? items;
		});
	}

	private inner(pick: (schema: JsonObject) => JsonValue | undefined): Shape {
		const seen = new Set<JsonObject>();
		return new Shape(this.branches.flatMap(({ schema, root }) => expand(pick(schema), root, seen)));
	}
}

function expand(schema: JsonValue | undefined, root: JsonObject, seen: Set<JsonObject>): Branch[] {
	if (!isObject(schema) || seen.has(schema)) return [];
	seen.add(schema);
	const { allOf, anyOf, oneOf, then, $ref } = schema;
	const nested = [allOf, anyOf, oneOf, then, schema.else, resolve($ref, root)].flat();
	return [{ schema, root }, ...nested.flatMap((branch) => expand(branch, root, seen))];
}

function resolve(reference: JsonValue | undefined, root: JsonObject): JsonValue | undefined {
	if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
	let target: JsonValue | undefined = root;
	for (const step of reference.split('/').slice(1)) {
		const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
		if (Array.isArray(target)) target = target[Number(key)];
		else target = isObject(target) ? own(target, key) : undefined;
	}
	return target;
}
