import { parsePath } from '../../../base/json/path';
import type { JsonObject } from '../../../base/json/value';
import { holdsId } from '../../../catalogue';
import { isAttached, type WorkflowNode } from '../../export';
import { isChosen, slotsOf, type Choice } from '../../graph/choices';

/** Unlike a guard, a pattern lets a number or a list pass. */
const PLAIN_ID = { pattern: String.raw`^[^/\\?#]*$` };

/**
 * A schema for the ids that a model picks. Many nodes paste an id into a URL as it is, so that
 * `7/trash?` makes another request of it.
 */
export function idSchema(node: WorkflowNode, choices: Choice[]): JsonObject | undefined {
	const ids = choices.filter((choice) => holdsId(choice, node.parameters)).filter(isChosen);
	const paths = isAttached(node)
		? ids.flatMap(slotsOf).flatMap((slot) => (slot.sole ? [slot.arguments] : []))
		: ids.map(({ path }) => (parsePath(path) ?? []).map(String));
	const properties = paths.map(([name, inner]) => [
		name,
		inner ? { properties: { [inner]: PLAIN_ID } } : PLAIN_ID,
	]);
	return paths.length > 0
		? { properties: Object.fromEntries(properties) as JsonObject }
		: undefined;
}
