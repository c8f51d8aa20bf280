import type { Finding } from '../../base/finding';
import { EVERY, joinPath, parsePath, type Step } from '../../base/json/path';
import { isObject, type JsonValue } from '../../base/json/value';
import { plainGuards } from '../guards/any-of';
import type { Policy } from '../policy/policy';
import type { Call } from '../proposal/types';
import { excerpt } from '../../base/text';
import { reasons } from './reasons';
import { Shape } from './schema-shape';

/** Finds arguments that no schema, guard or rule names, at every level that they describe. */
export function unlistedArguments({ name, args }: Call, policy: Policy): Finding[] {
	const findings: Finding[] = [];

	const visit = (value: JsonValue, at: string, shape: Shape, guarded: Step[][]): void => {
		const under = (step: string | number) =>
			guarded
				.filter(([first]) => first === step || (first === EVERY && typeof step === 'number'))
				.map((steps) => steps.slice(1));

		if (Array.isArray(value)) {
			value.forEach((item, i) => visit(item, joinPath(at, i), shape.element(i), under(i)));
			return;
		}
		const described = at === '' || shape.namesProperties || guarded.some(({ length }) => length);
		if (!isObject(value) || !described) return;
		for (const [key, inner] of Object.entries(value)) {
			const [path, paths] = [joinPath(at, key), under(key)];
			if (shape.names(key) || paths.length > 0) visit(inner, path, shape.property(key), paths);
			else findings.push(unlisted(excerpt(path, 200)));
		}
	};

	const owners = [policy.document, ...policy.entriesFor(name)];
	const guards = owners.flatMap((owner) => plainGuards(owner.guards));
	const inRules = owners.flatMap(({ rules }) =>
		rules.flatMap((rule) => policy.expression(rule.require).paths),
	);
	const withRoles = policy.entriesFor(name).flatMap(({ roles = {} }) => Object.keys(roles));
	const named = [...guards.map(({ argument = '' }) => argument), ...withRoles, ...inRules];
	const guarded = named.map((path) => parsePath(path) ?? []);
	visit(args, '', Shape.of(policy.schemasFor(name)), guarded);
	return findings;
}

function unlisted(path: string): Finding {
	const message = "Neither the tool's schema nor a guard names this argument.";
	return reasons.finding('argument.unlisted', message, { path, feedback: `Remove ${path}.` });
}
