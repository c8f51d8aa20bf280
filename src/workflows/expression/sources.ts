import type { Chain } from './syntax';

/** What lies between a gate, which resolves an expression first, and the node that then uses it. */
export interface Interval {
	/** The gate has several items, so the node may get fewer, or in other places. */
	severalItems: boolean;
	/** The item gains the field `gate`. */
	addsGate: boolean;
	/** The node is a gate or a checkpoint on the way, so it has not put this item out yet. */
	liesAhead(node: string): boolean;
	/** The node may run again meanwhile, as in a loop. */
	mayRunAgain(node: string): boolean;
}

/** What a name in an expression stands for. */
export interface ExpressionSource {
	/** A model may have written it. */
	data?: boolean;
	/** It changes by itself, as the clock does. */
	varies?: boolean;
	/** Why it may be something else in the node, as the rest of a sentence. */
	drift?: string;
}

const words = (text: string) => new Set(text.split(' '));

const CONSTANT = words(
	'$env $vars $workflow $mode $executionId $resumeWebhookUrl $nodeId $nodeVersion $webhookId ' +
		'$if $ifEmpty $max $min $not $average $jmespath $jmesPath min max not average numberList zip toPathSegment ' +
		'undefined NaN Infinity Array BigInt Boolean Date DateTime Duration Error Interval Intl JSON Map Math Number Object RegExp Set String ' +
		'decodeURI decodeURIComponent encodeURI encodeURIComponent isFinite isNaN parseFloat parseInt atob btoa',
);
const VARYING = words('$now $today $runIndex $thisRunIndex');
const POSITION = words('$itemIndex $thisItemIndex $position');
/** What `gate` holds that no model wrote. */
const GATE_IDS = words('idempotencyKey callId');

export function sourceOf({ root, steps }: Chain, interval: Interval): ExpressionSource {
	if (CONSTANT.has(root)) return {};
	if (VARYING.has(root)) return { varies: true };
	if (POSITION.has(root)) return { varies: interval.severalItems };
	const [first, second, third] = steps;
	switch (root) {
		case '$json':
		case '$data':
			return ownFields(steps, interval);
		case '$binary':
			return { data: true };
		case '$thisItem':
			return ownItem(steps, interval);
		case '$input':
			return first === 'item' ? ownItem(steps.slice(1), interval) : ownItems(steps, interval);
		case '$':
			return otherNode(nodeIn(first), second, interval);
		case '$node':
			return otherNode(first, second === 'parameter' ? 'params' : 'itemMatching', interval);
		case '$items':
			if (!Array.isArray(first)) return otherNode(undefined, 'all', interval);
			return first.length > 0 ? otherNode(first[0], 'all', interval) : ownItems([], interval);
		case '$item':
			return otherNode(second === '$node' ? third : undefined, 'all', interval);
		case '$execution':
			return first === undefined || first === 'customData' ? unknown('$execution.customData') : {};
		default:
			return unknown(root);
	}
}

type Step = Chain['steps'][number] | undefined;

const nodeIn = (step: Step) => (Array.isArray(step) ? step[0] : undefined);
const drifting = (drift: string): ExpressionSource => ({ data: true, drift });

function unknown(name: string): ExpressionSource {
	return drifting(`reads ${name}, which may differ there. Work the value out before the gate`);
}

function ownItem([part, ...fields]: Step[], interval: Interval): ExpressionSource {
	return part === 'binary' ? { data: true } : ownFields(fields, interval);
}

function ownFields([field, inner]: Step[], { addsGate }: Interval): ExpressionSource {
	if (!addsGate || (field !== undefined && field !== 'gate')) return { data: true };
	if (GATE_IDS.has(String(inner))) return { varies: true };
	return drifting(
		'reads the field gate or the whole item, which Add Gate Field changes. Name the fields that are meant',
	);
}

/** `$input.first()` and its like. */
function ownItems([part, , ...rest]: Step[], interval: Interval): ExpressionSource {
	if (part === 'params' || part === 'context') return unknown(`$input.${part}`);
	if (!interval.severalItems) return ownItem(part === 'all' ? rest.slice(1) : rest, interval);
	return drifting('reads other items, and the gate may stop some of them. Use $json');
}

function otherNode(name: Step, part: Step, interval: Interval): ExpressionSource {
	if (typeof name !== 'string') return unknown('a node whose name is not written out');
	if (part === 'params') return {};
	if (interval.liesAhead(name)) {
		return drifting(`reads "${name}", which has not put the item out yet. Read an earlier node`);
	}
	if (part === 'item') return { data: true };
	const linked = `Use $('${name}').item`;
	if (!['first', 'last', 'all', 'isExecuted'].includes(String(part)) && interval.severalItems) {
		return drifting(`picks an item by its place, which moves when one is stopped. ${linked}`);
	}
	return interval.mayRunAgain(name)
		? drifting(`reads the latest run of "${name}", which may run again first. ${linked}`)
		: { data: true };
}
