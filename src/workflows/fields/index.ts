import type { JsonObject } from '../../base/json/value';
import { PolicyError } from '../../core/policy/error';
import { importTools } from '../../core/policy/import-tools';
import { loadPolicy } from '../../engine/load-policy';
import type { Policy } from '../../core/policy/policy';
import { POLICY_VERSION } from '../../core/policy/schema';
import { rowsOf, fieldText } from './read';
import { evidenceOptionsFromFields, toolEvidenceFromFields } from './evidence';
import { guardsFromFields } from './guards';
import { inEditorTerms } from './mistakes';
import { answeredIn, guardsFromAnswers, QUESTIONS } from './questions';
import { maximumFromFields, rulesFromFields } from './rules';
import { jsonOf, listInField, numberInField, type PartialPolicy } from './values';
import { objectOf } from '../values';

/** The parameters that make up a policy. Each node has those for its own part. */
export const POLICY_FIELDS = [
	...QUESTIONS.map(({ name }) => name),
	'allowStatements',
	'otherwise',
	'mode',
	'unlistedTools',
	'unlistedRead',
	'unlistedWrite',
	'unlistedDestructive',
	'checkValues',
	'checkOrigin',
	'originTrust',
	'tools',
	'callRules',
	'rules',
];

/** Rejects with a message that names each field at fault as the editor does. */
export async function loadFields(fields: JsonObject): Promise<Policy> {
	const draft = policyFromFields(fields);
	return await loadPolicy(draft).catch((error: unknown) => {
		if (!(error instanceof PolicyError)) throw error;
		throw new PolicyError(
			error.mistakes.map((mistake) => inEditorTerms(mistake, draft, answeredIn(fields))),
		);
	});
}

/** The policy as it would be written in JSON, not yet checked. */
export function policyFromFields(fields: JsonObject): PartialPolicy {
	const rules = objectOf(fields.rules);
	const imported = fieldText(rules.importTools) ? importTools(rules.importTools) : [];
	return {
		version: POLICY_VERSION,
		mode: fields.mode,
		unlistedTools: unlistedOf(fields),
		mustCall: listInField(rules.mustCall),
		receiptMaxAgeSeconds: numberInField(rules.receiptMaxAgeSeconds),
		guards: [...guardsFromAnswers(fields), ...guardsFromFields(rules.guards)],
		rules: rulesFromFields(fields.callRules),
		evidence: {
			...evidenceOptionsFromFields(rules),
			checkValues: fields.checkValues,
			origin: fields.checkOrigin ? { trust: listInField(fields.originTrust) } : undefined,
		},
		tools: [...rowsOf(fields.tools, 'tool').flatMap(entriesOf), ...imported],
	};
}

function unlistedOf(fields: JsonObject) {
	const { unlistedRead: read, unlistedWrite: write, unlistedDestructive: destructive } = fields;
	if (read !== undefined) return { read, write, destructive };
	return fields.unlistedTools === 'wired' ? undefined : fields.unlistedTools;
}

/** One entry for each name in the row. */
function entriesOf(tool: JsonObject): PartialPolicy[] {
	const options = objectOf(tool.options);
	const entry = {
		decision: tool.decision,
		effect: tool.effect === 'auto' ? undefined : tool.effect,
		risk: options.risk,
		schema: jsonOf(options.schema, `Schema of ${tool.name}`),
		result: jsonOf(options.result, `Result Schema of ${tool.name}`),
		unlistedArguments: options.unlistedArguments,
		guards: guardsFromFields(tool.guards),
		rules: rulesFromFields(tool.callRules),
		evidence: toolEvidenceFromFields(tool),
		allowedDecisions: options.allowedDecisions,
		approvers: options.approvers,
		limits: rowsOf(options.limits, 'limit').map(limitOf),
	};
	return (listInField(tool.name) ?? ['']).map((name) => ({ name, ...entry }));
}

function limitOf(row: JsonObject): PartialPolicy {
	const { name, counts, max, argument, perSeconds, by, scope } = row;
	const amount = (counts === 'sum' && maximumFromFields(row)) || numberInField(max);
	return {
		name: fieldText(name),
		...(counts === 'sum' ? { sum: argument, max: amount } : { [String(counts)]: amount }),
		perSeconds: numberInField(perSeconds),
		by: fieldText(by),
		scope: fieldText(scope),
	};
}
