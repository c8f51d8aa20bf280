import { isObject, type JsonObject } from '../../base/json/value';
import { normalize, quote } from '../../base/text';
import { listOf, objectOf, parameterText } from '../values';
import { freeName } from './canvas';

/** Far beyond any canvas. Arithmetic on larger positions would lose the steps between nodes. */
const MAX_COORDINATE = 1e9;
const STEP = 320;

/** Mends what makes n8n refuse to import a workflow, and says what it did. None changes a run. */
export function repair(saved: JsonObject): string[] {
	const nodes = listOf(saved.nodes).filter(isObject);
	return [
		...renameTwins(nodes),
		...dropSharedIds(nodes),
		...addPositions(nodes),
		...dropLooseWires(objectOf(saved.connections), nodes.map(nameOf)),
	];
}

function nameOf(node: JsonObject): string {
	return parameterText(node.name);
}

/** Of several nodes with one name, n8n runs the last. */
function* renameTwins(nodes: JsonObject[]): Iterable<string> {
	const byName = new Map(nodes.map((node) => [nameOf(node), node]));
	for (const node of nodes) {
		const name = nameOf(node);
		if (name === '' || byName.get(name) === node) continue;
		const unused = freeName(`${name} (unused)`, byName);
		byName.set(unused, Object.assign(node, { name: unused, disabled: true }));
		yield `Two nodes were named ${quote(name)}. The one that n8n ignores is disabled, as ${quote(unused)}.`;
	}
}

function* dropSharedIds(nodes: JsonObject[]): Iterable<string> {
	const seen = new Set<unknown>();
	for (const node of nodes) {
		if (node.id && seen.has(node.id)) {
			delete node.id;
			yield `Removed the id of ${quote(nameOf(node))}, which another node has too.`;
		}
		seen.add(node.id);
	}
}

/** They go in a row below the others, in the order of the file. */
function* addPositions(nodes: JsonObject[]): Iterable<string> {
	const isPlaced = ({ position }: JsonObject) =>
		listOf(position).length === 2 &&
		listOf(position).every((at) => typeof at === 'number' && Math.abs(at) < MAX_COORDINATE);
	const bottom = Math.max(
		0,
		...nodes.filter(isPlaced).map((node) => Number(listOf(node.position)[1])),
	);
	const unplaced = nodes.filter((node) => !isPlaced(node));
	unplaced.forEach((node, index) => (node.position = [index * STEP, bottom + STEP]));
	if (unplaced.length > 0)
		yield `Gave a position to ${unplaced.map((node) => quote(nameOf(node))).join(', ')}.`;
}

function* dropLooseWires(connections: JsonObject, names: string[]): Iterable<string> {
	// A wire that encodes a name's accents in another way is not loose. `readWorkflow` refuses it.
	const composed = new Set(names.map((name) => normalize(name, 'NFC')));
	const isNode = (name: string) => composed.has(normalize(name, 'NFC'));
	const gone = new Set(Object.keys(connections).filter((name) => !isNode(name)));
	for (const name of gone) delete connections[name];
	for (const [type, outputs] of Object.values(connections).flatMap((one) =>
		Object.entries(objectOf(one)),
	)) {
		for (const targets of listOf(outputs).map(listOf)) {
			const ends = targets.map((target) => parameterText(objectOf(target).node));
			// n8n demands these two keys, which a file written by hand may lack.
			for (const target of targets.map(objectOf))
				Object.assign(target, { type, index: 0, ...target });
			for (const end of ends) if (!isNode(end)) gone.add(end);
			targets.splice(0, Infinity, ...targets.filter((_, index) => isNode(ends[index])));
		}
	}
	for (const name of gone)
		yield `Removed the wires of ${quote(name)}, which is not in the workflow.`;
}
