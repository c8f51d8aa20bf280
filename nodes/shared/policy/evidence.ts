import type { JsonObject, JsonValue } from '../../../core/json/value';
import { fieldsOf, rowsOf, textOf } from '../parameters';
import { jsonOf, listOf, numberOf, unlessEmpty, type Draft } from './values';

/** `tools[].evidence`, from a tool's row in the editor. */
export function toolEvidenceFromFields(tool: JsonObject): Draft | undefined {
	const options = fieldsOf(tool.options);
	const evidence = {
		grounded: groundedOf(tool.grounded, listOf(options.groundedFrom)),
		requires: unlessEmpty(rowsOf(tool.requires, 'run').map(requirementOf)),
		claims: listOf(options.claims),
	};
	return Object.values(evidence).some(Boolean) ? evidence : undefined;
}

/** The policy's own `evidence` key, from the node's More Rules. */
export function evidenceOptionsFromFields(rules: JsonObject): Draft {
	return { acceptUserValues: rules.acceptUserValues };
}

function groundedOf(field: JsonValue | undefined, from: JsonValue[] | undefined) {
	if (textOf(field)?.toLowerCase() === 'auto') return 'auto';
	return listOf(field)?.map((argument) => (from ? { argument, from } : argument));
}

function requirementOf(run: JsonObject): Draft {
	const options = fieldsOf(run.options);
	const same = listOf(run.same)?.map((pair) => {
		const [ours, theirs = ours] = String(pair).split('=');
		return [ours.trim(), theirs.trim()];
	});
	return {
		tool: run.tool,
		same: same && Object.fromEntries(same),
		compare: unlessEmpty(rowsOf(run.compare, 'comparison').map(comparisonOf)),
		result: jsonOf(options.result, 'Result Must Match'),
		maxAgeSeconds: numberOf(options.maxAgeSeconds),
	};
}

function comparisonOf({ result, op, against, name }: JsonObject): Draft {
	// n8n would take a value that starts with `=` for an expression.
	const operator = op === 'equals' ? '==' : op;
	return { result, op: operator, [against === 'trusted' ? 'trusted' : 'argument']: name };
}
