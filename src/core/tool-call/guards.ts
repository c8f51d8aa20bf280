import type { Finding } from '../../base/finding';
import { parsePath } from '../../base/json/path';
import { quote } from '../../base/text';
import type { Action, Role, RoleValue } from '../action';
import { plainGuards } from '../guards/any-of';
import type { GuardScope } from '../guards/compile';
import type { Host } from '../guards/kind';
import { reasons as guardReasons } from '../guards/reasons';
import { roleOfGuard, valuesOfRole } from '../guards/roles';
import type { GuardEntry } from '../guards/schema';
import type { Policy } from '../policy/policy';
import { reasons as policyReasons } from '../policy/reasons';
import type { ToolEntry } from '../policy/schema';
import type { Call } from '../proposal/types';
import { rolesOfCall } from './roles';
import type { Circumstances } from './rule-context';
import { Shape } from './schema-shape';

/** What is known of a call besides its name and arguments. */
export interface KnownOfCall {
	action?: Action;
	/** The call is a node wired after the gate: that permits it, and its arguments are parameters. */
	wired?: boolean;
	/** Without it, a rule sees no runs and no trusted values, and the time is 1970. */
	around?: Circumstances;
}

/** The guards that apply to one call, and what they need to know of it. */
export class CallGuards {
	/** Every guard that applies, as the policy states it. */
	readonly stated: readonly GuardEntry[];
	private readonly applying: GuardEntry[] = [];
	private readonly roles?: RoleValue[];
	private readonly scope: GuardScope;

	constructor(
		private readonly call: Call,
		private readonly policy: Policy,
		private readonly context: KnownOfCall,
		applies: (guard: GuardEntry) => boolean,
	) {
		const { action, wired } = context;
		for (const { guards } of [...policy.entriesFor(call.name), policy.document]) {
			for (const guard of guards) if (applies(guard)) this.applying.push(guard);
		}
		this.stated = plainGuards(this.applying);
		if (this.stated.some(roleOfGuard)) this.roles = rolesOfCall(call, policy, action);
		this.scope = {
			roles: this.roles ?? [],
			supplied: wired ? action?.supplied : undefined,
			isText: (path) => this.isText(path),
		};
	}

	covers(role: Role): boolean {
		return this.stated.some((guard) => roleOfGuard(guard) === role);
	}

	/** Runs the guards of one entry or, given none, the guards for every tool. */
	run(host: Host, findings: Finding[], entry?: ToolEntry): void {
		const { call, policy } = this;
		const { guards } = entry ?? policy.document;
		if (guards.length === 0) return;
		const isOwn = entry?.name === call.name;
		const scope = this.scopeFor(isOwn);
		for (let index = 0; index < guards.length; index++) {
			const stated = guards[index];
			if (stated.when !== undefined && !this.applying.includes(stated)) continue;
			const first = findings.length;
			policy.guardsOf(entry)[index](call.args, host, findings, scope);
			for (const guard of plainGuards([stated])) {
				const role = roleOfGuard(guard);
				const finding = role && this.uncheckedRole(guard, role, scope, isOwn);
				if (finding && !findings.some(({ message }) => message === finding.message))
					findings.push(finding);
			}
			for (let at = first; stated.name && at < findings.length; at++) {
				findings[at] = { ...findings[at], rule: stated.name };
			}
		}
	}

	private scopeFor(isOwn: boolean): GuardScope {
		const { scope, roles, context } = this;
		// A tool's own email guard says that its recipients are addresses, whatever they look like.
		if (isOwn && !context.action?.roles) {
			if (scope.roles.length === 0) return scope;
			return { ...scope, roles: scope.roles.map((value) => ({ ...value, isEmail: true })) };
		}
		return roles || !this.onlyReads()
			? scope
			: { ...scope, roles: context.action?.likelyRoles ?? [] };
	}

	private isText(path: string): boolean {
		const schemas = this.policy
			.schemasFor(this.call.name)
			.concat(this.context.action?.schema ?? []);
		let shape = Shape.of(schemas);
		for (const step of parsePath(path) ?? []) {
			shape = typeof step === 'number' ? shape.element(step) : shape.property(String(step));
		}
		return shape.mentionsType('string');
	}

	private onlyReads(): boolean {
		return this.policy.effectOf(this.call.name, this.context.action) === 'read';
	}

	/** A guard must never check nothing in silence. */
	private uncheckedRole(guard: GuardEntry, role: Role, scope: GuardScope, isOwn: boolean) {
		const { call, policy, context } = this;
		const tool = quote(call.name);
		const advice = `Name its arguments' roles in the policy, as in "roles": { "to": "recipient" }, or write {} for none.`;
		if (!this.roles && !isOwn) {
			const message = `It is not known which arguments of ${tool} the guards for every tool should check. ${advice}`;
			return this.onlyReads() ? undefined : guardReasons.finding('guard.roles-unknown', message);
		}
		if (valuesOfRole(role, scope.roles).length > 0 || (guard.optional && this.roles))
			return undefined;
		const path = policy
			.entriesFor(call.name)
			.flatMap(({ roles = {} }) => Object.keys(roles).filter((key) => roles[key] === role))[0];
		if (path !== undefined && !scope.roles.some((value) => value.role === role)) {
			const message = `The argument is missing. If that is fine, mark the ${guard.kind} guard as optional.`;
			return guardReasons.finding('guard.missing', message, {
				path,
				feedback: `Add the argument ${path}.`,
			});
		}
		if (!isOwn || context.action?.doubts?.some(({ about }) => about === role)) return undefined;
		const fix = this.roles
			? 'Remove the guard, give it an argument, or mark it as optional.'
			: `Give the guard an argument. Or: ${advice}`;
		const message = `The ${guard.kind} guard of ${tool} has no argument, and no parameter has its role, ${role}. ${fix}`;
		return policyReasons.finding('policy.invalid', message);
	}
}
