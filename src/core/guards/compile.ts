import type { Finding } from '../../base/finding';
import { parsePath, selector, type Selected } from '../../base/json/path';
import { describeType, type JsonObject, type JsonValue } from '../../base/json/value';
import { quote } from '../../base/text';
import type { RoleValue } from '../action';
import { ANY_OF, compileAnyOf } from './any-of';
import type { GuardCheck, GuardKind, Host } from './kind';
import { missingArgument } from './missing';
import { numberInText } from './number/from-text';
import { reasons } from './reasons';
import { guardKind } from './registry';
import { roleOfGuard, valuesOfRole } from './roles';
import type { GuardEntry } from './schema';
import { namesSecret, REDACTED } from '../../base/secrets/redact';

/** What a guard with no `argument` checks. */
export interface GuardScope {
	roles: readonly RoleValue[];
	/** Stands in for the arguments where those include what the workflow's author typed. */
	supplied?: JsonObject;
	/** Whether the tool's schema makes the argument at a path text. */
	isText(path: string): boolean;
}

/** Adds what it finds in a call to `findings`. */
export type Guard = (args: JsonObject, host: Host, findings: Finding[], scope: GuardScope) => void;

type Target = Selected & Pick<RoleValue, 'dialect'>;

/** The databases that n8n has a node for. */
const NODE_DIALECTS = ['postgres', 'mysql', 'mssql'] as const;

const SPELLED_NUMBER = 'a number in plain digits, like "2" or "19.90"';

const isText = (value: JsonValue) => typeof value === 'string';

const TYPES: Record<GuardKind['accepts'], { name: string; test(value: JsonValue): boolean }> = {
	text: { name: 'text', test: isText },
	texts: {
		name: 'text or a list of texts',
		test: (value) => (Array.isArray(value) ? value.every(isText) : isText(value)),
	},
	number: { name: 'a plain number, without quotes', test: Number.isFinite },
	anything: { name: 'any value', test: () => true },
};

export async function compileGuard(entry: GuardEntry): Promise<Guard> {
	if (entry.kind === ANY_OF) return await compileAnyOf(entry, compileGuard);
	const kind = guardKind(entry.kind);
	const check = await kind.load(entry);
	const type = TYPES[kind.accepts];
	const select = targetsOf(entry);
	const byDialect = await checksByDialect(entry);
	const isSecret = parsePath(entry.argument ?? '')?.some(
		(step) => typeof step === 'string' && namesSecret(step),
	);

	return (args, host, findings, scope) => {
		for (const { path, value: given, mismatch, dialect } of select(args, scope)) {
			const isSpelled =
				kind.accepts === 'number' && typeof given === 'string' && scope.isText(path);
			const value = isSpelled ? (numberInText(given) ?? given) : given;
			if (mismatch) findings.push(wrongType(path, 'found in another shape', `given as ${path}`));
			else if (value === undefined || value === null) {
				if (!entry.optional) findings.push(missingArgument(path, entry.kind, args));
			} else if (!type.test(value)) {
				findings.push(wrongType(path, describeType(value), isSpelled ? SPELLED_NUMBER : type.name));
			} else {
				for (const found of (byDialect.get(dialect) ?? check)(value, host)) {
					findings.push(placed(isSecret ? withoutValue(found, value) : found, path, entry));
				}
			}
		}
	};
}

function targetsOf(entry: GuardEntry): (args: JsonObject, scope: GuardScope) => Target[] {
	if (entry.argument !== undefined) return selector(entry.argument);
	const role = roleOfGuard(entry);
	if (!role) return (args, { supplied }) => [{ path: '', value: supplied ?? args }];
	return (_args, { roles }) => {
		const values = valuesOfRole(role, roles);
		if (entry.maxRecipients === undefined || values.length < 2) return values;
		// The limit is on the message, so its To, CC and BCC are counted together.
		return [{ path: '', value: values.flatMap(({ value }) => value) }];
	};
}

/**
 * A query by role is read in its node's dialect. It is taken verbatim, since the node's action
 * already reports what the node would rewrite.
 */
async function checksByDialect(entry: GuardEntry) {
	const checks = new Map<Target['dialect'], GuardCheck<JsonValue>>();
	for (const dialect of roleOfGuard(entry) === 'sql' ? NODE_DIALECTS : []) {
		checks.set(dialect, await guardKind(entry.kind).load({ ...entry, dialect, verbatim: true }));
	}
	return checks;
}

function wrongType(path: string, found: string, wanted: string): Finding {
	const message = `The argument is ${found}, but must be ${wanted}.`;
	return reasons.finding('guard.type', message, { path, feedback: `${path} must be ${wanted}.` });
}

/** A record hides an argument such as `password`, so its reasons must not show it either. */
function withoutValue(finding: Finding, value: JsonValue): Finding {
	const { message } = finding;
	const shown = quote(value);
	return message.startsWith(shown)
		? { ...finding, message: REDACTED + message.slice(shown.length) }
		: finding;
}

/** Puts a finding at its argument, with the verdict that `onFail` asks for. */
function placed(finding: Finding, argument: string, { onFail }: GuardEntry): Finding {
	const inner = finding.path ?? '';
	const path = argument + (argument && inner && !inner.startsWith('[') ? '.' : '') + inner;
	const verdict = onFail === 'review' && !finding.firm ? 'review' : finding.verdict;
	if (path === '') return { ...finding, verdict, path: undefined };
	return { ...finding, verdict, path, feedback: `${path}: ${finding.feedback}` };
}
