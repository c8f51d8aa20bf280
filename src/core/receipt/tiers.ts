import type { Finding } from '../../base/finding';
import { quote } from '../../base/text';
import type { GateName } from '../decision';
import type { Risk } from '../policy/schema';
import { reasons } from './reasons';
import type { Receipt } from './receipt';

const GATES = {
	'counter-position': { gate: 'requireCounterPosition', title: 'Require Counter-Position' },
	evidence: { gate: 'evidenceGate', title: 'Evidence Gate' },
};
const NEEDED: Record<Risk, Array<Pass['stage']>> = {
	low: [],
	medium: ['counter-position'],
	high: ['counter-position', 'evidence'],
};
const RELEASING: GateName[] = ['enforceToolCall', 'approvalCheckpoint'];

/** A stage that has seen a call: in an earlier gate, whose receipt says so, or just now. */
export interface Pass {
	stage: keyof typeof GATES;
	/** Whether it made a check that could have stopped the call. */
	checked: boolean;
	receipt?: Receipt;
}

export function passOf(receipt: Receipt): Pass[] {
	const stage = NEEDED.high.find((one) => GATES[one].gate === receipt.gate);
	return stage ? [{ stage, checked: receipt.enforced && receipt.checks.length > 0, receipt }] : [];
}

/** What a call of this risk still lacks, after these passes. */
export function tierFindings(tool: string, risk: Risk, passes: readonly Pass[]): Finding[] {
	const findings: Finding[] = [];
	for (const stage of NEEDED[risk]) {
		const given = passes.filter((pass) => pass.stage === stage);
		if (given.some(({ checked }) => checked)) continue;
		const message =
			given.length > 0 && !given[0].receipt
				? `${quote(tool)} is a ${risk} risk tool, but has no ${stage} rule. Give it one.`
				: `A ${risk} risk call needs a receipt from ${GATES[stage].title}. ${fixFor(given[0]?.receipt)}`;
		findings.push(reasons.finding('receipt.missing', message));
	}
	if (risk === 'high') {
		findings.push(reasons.finding('approval.required', 'A high risk call needs an approval.'));
	}
	return findings;
}

function fixFor(given: Receipt | undefined): string {
	if (!given) return 'Put that gate before this one.';
	if (!given.enforced) return `"${given.node}" is in log-only mode; switch it to enforce.`;
	return `"${given.node}" made no check on this call; give it a rule for this tool.`;
}

/** The reasons for which earlier gates did not allow a call. A person must weigh them. */
export function carriedDoubts(receipts: readonly Receipt[]): Finding[] {
	return receipts.flatMap(({ verdict, node, reasons: doubts = [] }) => {
		if (verdict === 'allow') return [];
		const held = reasons.finding('receipt.held', `"${node}" did not allow the call.`);
		return [...doubts.map((doubt) => ({ ...held, ...doubt })), held];
	});
}

export function reuseFindings(receipts: readonly Receipt[], spent = false): Finding[] {
	const released = receipts.some(({ gate, enforced }) => enforced && RELEASING.includes(gate));
	return spent || released ? [alreadyReleased()] : [];
}

export function alreadyReleased(): Finding {
	return reasons.finding('receipt.reused', 'These receipts already released the call.');
}
