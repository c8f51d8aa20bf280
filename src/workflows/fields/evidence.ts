import type { JsonObject, JsonValue } from '../../base/json/value';
import { rowsOf } from './read';
import {
	jsonOf,
	listInField,
	numberInField,
	pairsInField,
	unlessEmpty,
	type PartialPolicy,
} from './values';
import { objectOf } from '../values';

/** `tools[].evidence`, from a tool's row in the editor. */
export function toolEvidenceFromFields(tool: JsonObject): PartialPolicy | undefined {
	const options = objectOf(tool.options);
	const evidence = {
		grounded: groundedOf(tool.grounded, options),
		requires: unlessEmpty(rowsOf(tool.requires, 'run').map(requirementOf)),
		claims: listInField(options.claims),
	};
	return unlessBlank(evidence);
}

/** The policy's own `evidence` key, from the node's More Rules. */
export function evidenceOptionsFromFields(rules: JsonObject): PartialPolicy {
	const { acceptUserValues, checkClaims, checkQuotes } = rules;
	const sources = {
		from: listInField(rules.sourcesFrom),
		minSources: numberInField(rules.minSources),
		minScore: numberInField(rules.minScore),
		requireCitations: rules.requireCitations,
	};
	return { acceptUserValues, checkClaims, checkQuotes, sources: unlessBlank(sources) };
}

function unlessBlank(draft: PartialPolicy): PartialPolicy | undefined {
	return Object.values(draft).some((value) => value !== undefined) ? draft : undefined;
}

function groundedOf(field: JsonValue | undefined, options: JsonObject) {
	const details = unlessBlank({
		from: listInField(options.groundedFrom),
		optional: options.groundedOptional,
		acceptUserValues: options.groundedByUser,
	});
	return listInField(field)?.map((argument) => (details ? { argument, ...details } : argument));
}

function requirementOf(run: JsonObject): PartialPolicy {
	const options = objectOf(run.options);
	const same = pairsInField(run.same);
	return {
		tool: run.tool,
		same: same && Object.fromEntries(same),
		compare: unlessEmpty(rowsOf(run.compare, 'comparison').map(comparisonOf)),
		result: jsonOf(options.result, 'Result Schema'),
		maxAgeSeconds: numberInField(options.maxAgeSeconds),
	};
}

function comparisonOf({ result, op, against, name }: JsonObject): PartialPolicy {
	// n8n would take a value that starts with `=` for an expression.
	const operator = op === 'equals' ? '==' : op;
	return { result, op: operator, [against === 'trusted' ? 'trusted' : 'argument']: name };
}
