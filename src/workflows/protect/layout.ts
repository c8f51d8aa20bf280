import type { JsonObject } from '../../base/json/value';
import { isStickyNote } from '../../catalogue/traits';
import { listOf, objectOf, parameterText } from '../values';

export interface Box {
	x: number;
	y: number;
	width: number;
	height: number;
}

/** The editor's measures, in pixels. A position is a node's top left corner. */
const GRID = 16;
const NODE = 96;
/** A node that takes sub-nodes. */
const WIDE_NODE = 240;
/** Each output after the second makes a node this much taller. */
const OUTPUT = 32;
const GAP = 32;
/** From a node to the next one, with room for the labels of its outputs. */
const COLUMN = 272;
const ROW = 176;

/**
 * Places new nodes. n8n runs a node's branches in the order of their positions, so the main flow
 * is only ever stretched, and a gate stays at the height of the node that it stands before.
 */
export class Layout {
	private readonly boxes = new Map<string, Box>();
	private readonly added = new Set<string>();

	constructor(
		private readonly nodes: Map<string, JsonObject>,
		connections: JsonObject,
	) {
		const wide = new Set<string>();
		const outputs = new Map<string, number>();
		for (const [name, byKind] of Object.entries(connections)) {
			const { main, ...attached } = objectOf(byKind);
			outputs.set(name, listOf(main).length);
			for (const end of Object.values(attached).flatMap(listOf).flatMap(listOf))
				wide.add(parameterText(objectOf(end).node));
		}
		for (const [name, node] of nodes) {
			const [x = 0, y = 0] = listOf(node.position).map(Number);
			// A note lies behind the nodes, so it moves along but is in nobody's way.
			const isBehind = isStickyNote(parameterText(node.type));
			const width = wide.has(name) ? WIDE_NODE : NODE;
			this.boxes.set(name, { x, y, width, height: isBehind ? 0 : heightOf(outputs.get(name)) });
		}
	}

	/** The nodes from left to right. In that order, the room that one gate makes serves the next. */
	fromLeft<Node extends { name: string }>(nodes: Node[]): Node[] {
		return nodes.toSorted((one, other) => this.box(one.name).x - this.box(other.name).x);
	}

	/** Puts a gate `columns` to the left of `next`, and moves the rest aside until it fits there. */
	placeBefore(gate: string, next: string, parents: string[], columns: number): void {
		const target = this.box(next);
		const span = (): Box => ({
			x: target.x - columns * COLUMN,
			y: target.y,
			width: columns * COLUMN - NODE,
			height: heightOf(4) + GAP,
		});
		// A node that is nearly in line with the target moves with it, so that columns stay whole.
		const edge = target.x - NODE / 2;
		const before = [...this.boxes].filter(([, box]) => box.x < edge);
		const isStacked = ([name, { y }]: [string, Box]) =>
			this.added.has(name) && Math.abs(y - target.y) >= NODE;
		const obstacles = before
			.filter((entry) => !isStacked(entry))
			.filter(
				([name, box]) => parents.includes(name) || overlap(box, { ...span(), width: Infinity }),
			);
		const earliest = Math.max(...obstacles.map(([, box]) => box.x + box.width + NODE));
		this.push('x', edge, earliest - span().x);

		for (const [, box] of before.filter(isStacked)) {
			const [upper, lower] = [box, span()].sort((one, other) => one.y - other.y);
			if (overlap(upper, lower)) this.push('y', lower.y, upper.y + upper.height + GAP - lower.y);
		}
		this.put(gate, { ...span(), width: NODE });
		this.added.add(gate);
	}

	/** Puts a checkpoint lower than its gate's side effect, so that what is allowed runs first. */
	placeBelow(checkpoint: string, gate: string, next: string): void {
		const { x, y } = this.box(gate);
		const between = snap((x + this.box(next).x) / 2);
		this.putNear(checkpoint, { x: between, y: y + ROW, width: NODE, height: heightOf(3) });
		this.added.add(checkpoint);
	}

	/** Puts a sub-node between its parent and the tools, which move down a row if there is room. */
	placeAbove(name: string, parent: string, tools: string[], withTheirParts: string[]): void {
		const top = Math.min(...tools.map((tool) => this.box(tool).y));
		const middle = tools.reduce((sum, tool) => sum + this.box(tool).x, 0) / tools.length;
		const y = Math.max(this.box(parent).y + ROW, top - ROW);
		const drop = Math.max(0, y + ROW - top);
		const lowered = withTheirParts.map((part) => ({
			...this.box(part),
			y: this.box(part).y + drop,
		}));
		if (lowered.every((box) => this.isFree(box, withTheirParts)))
			withTheirParts.forEach((part, index) => this.put(part, lowered[index]));
		this.putNear(name, { x: snap(middle - NODE / 2), y, width: WIDE_NODE, height: NODE });
	}

	/** Moves all that lies from `edge` on, which keeps the order of the nodes along that axis. */
	private push(axis: 'x' | 'y', edge: number, distance: number): void {
		if (distance <= 0) return;
		for (const [name, box] of this.boxes)
			if (box[axis] >= edge)
				this.put(name, { ...box, [axis]: box[axis] + Math.ceil(distance / GRID) * GRID });
	}

	/** The nearest free place that is no higher than `wanted`. */
	private putNear(name: string, wanted: Box): void {
		for (let distance = 0; ; distance += GAP) {
			for (const [right, down] of [
				[0, distance],
				[distance, 0],
				[-distance, 0],
			]) {
				const box = { ...wanted, x: wanted.x + right, y: wanted.y + down };
				if (this.isFree(box)) return this.put(name, box);
			}
		}
	}

	private isFree(wanted: Box, except: string[] = []): boolean {
		for (const [name, box] of this.boxes)
			if (overlap(box, wanted) && !except.includes(name)) return false;
		return true;
	}

	private box(name: string): Box {
		return this.boxes.get(name)!;
	}

	private put(name: string, box: Box): void {
		this.boxes.set(name, Object.assign(this.boxes.get(name) ?? {}, box));
		this.nodes.get(name)!.position = [box.x, box.y];
	}
}

function heightOf(outputs = 1): number {
	return NODE + Math.max(0, outputs - 2) * OUTPUT;
}

function snap(length: number): number {
	return Math.round(length / GRID) * GRID;
}

/** A node's name stands below it, in the gap. */
function overlap(one: Box, other: Box): boolean {
	const reaches = (a: Box, b: Box) => a.x + a.width + GAP > b.x && a.y + a.height + GAP > b.y;
	return one.height > 0 && reaches(one, other) && reaches(other, one);
}
