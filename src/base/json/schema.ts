import Ajv07, { type ErrorObject, type Options } from 'ajv';
import Ajv2019 from 'ajv/dist/2019';
import Ajv2020 from 'ajv/dist/2020';
import { canonicalJson } from '../digest';
import { withinTime } from '../timeout';
import { compilePattern, resetPatternTime } from './pattern';
import { isObject, type JsonObject, type JsonValue } from './value';

export type SchemaViolation = ErrorObject;
type Dialect = typeof Ajv07 | typeof Ajv2019 | typeof Ajv2020;

const OPTIONS: Options = {
	strict: false,
	logger: false,
	allErrors: true,
	ownProperties: true,
	validateFormats: false,
	multipleOfPrecision: 7,
	code: { regExp: Object.assign((source: string) => compilePattern(source), { code: 'pattern' }) },
};

const RECURSION_MS = 2000;

/** Where a tool's definition keeps its schema. */
const WRAPPERS = ['parameters', 'inputSchema', 'input_schema', 'function'];

const metaValidators = new Map<Dialect, InstanceType<Dialect>>();
const validators = new WeakMap<JsonObject, (value: JsonValue) => SchemaViolation[]>();

/** What makes this no JSON Schema, or undefined if it is one. */
export function schemaMistake(schema: JsonObject): string | undefined {
	if (schema.$async) return '$async is not supported';
	return mistakeIn(dialectOf(schema), schema) ?? misplacedIn(schema);
}

/** Unknown keywords are ignored, so a schema one level too deep would let everything pass. */
function misplacedIn(schema: JsonObject): string | undefined {
	const wrapper = WRAPPERS.find((key) => isObject(schema[key]));
	if (wrapper && !schema.properties) return `give only what stands under "${wrapper}"`;
	const { keywords } = metaValidator(Ajv2020).RULES;
	const entries = Object.entries(schema);
	const isBare = entries.every(([key]) => key === 'description' || !keywords[key]);
	const [argument] = entries.find(([, value]) => isObject(value) && 'type' in value) ?? [];
	return isBare && argument ? `put "${argument}" under "properties"` : undefined;
}

/** How a value breaks a schema. It compiles on first use, and throws if the schema cannot be used. */
export function violations(schema: JsonObject, value: JsonValue): SchemaViolation[] {
	let validate = validators.get(schema);
	if (!validate) validators.set(schema, (validate = compile(schema)));
	resetPatternTime();
	return validate(value);
}

function dialectOf(schema: JsonObject): Dialect {
	const declared = typeof schema.$schema === 'string' ? schema.$schema : '';
	if (declared.includes('2020-12')) return Ajv2020;
	if (declared.includes('2019-09')) return Ajv2019;
	// Undeclared, 2020-12 also reads every draft-07 keyword but a list under `items`.
	return declared === '' && mistakeIn(Ajv2020, schema) === undefined ? Ajv2020 : Ajv07;
}

function metaValidator(dialect: Dialect): InstanceType<Dialect> {
	let ajv = metaValidators.get(dialect);
	if (!ajv) metaValidators.set(dialect, (ajv = new dialect({ strict: false, logger: false })));
	return ajv;
}

function mistakeIn(dialect: Dialect, schema: JsonObject): string | undefined {
	const ajv = metaValidator(dialect);
	if (ajv.validateSchema({ ...schema, $schema: undefined })) return undefined;
	const [{ instancePath, message, params }] = ajv.errors ?? [];
	const choices = Array.isArray(params.allowedValues) ? `: ${params.allowedValues.join(', ')}` : '';
	return `${instancePath.slice(1).replaceAll('/', '.')} ${message}${choices}`;
}

function compile(schema: JsonObject): (value: JsonValue) => SchemaViolation[] {
	// An instance keeps all that it compiled and refuses a repeated $id, so each schema gets its own.
	const ajv = new (dialectOf(schema))({ ...OPTIONS, meta: false, validateSchema: false });
	// Ajv's own keyword compares every pair of elements.
	ajv.removeKeyword('uniqueItems').addKeyword({
		keyword: 'uniqueItems',
		type: 'array',
		error: { message: 'must NOT have duplicate items' },
		validate: (wanted: boolean, list: JsonValue[]) =>
			!wanted || new Set(list.map(canonicalJson)).size === list.length,
	});
	const validate = ajv.compile(schema);
	const check = (value: JsonValue) => (validate(value) ? [] : (validate.errors ?? []));
	// A schema that refers to itself can branch at each level of a value, which takes exponential time.
	const mayRecur = /"\$(?:ref|dynamicRef|recursiveRef)"/.test(JSON.stringify(schema));
	return mayRecur ? (value) => withinTime(RECURSION_MS, () => check(value)) : check;
}
