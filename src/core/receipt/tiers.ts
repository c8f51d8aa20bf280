import type { GateName } from '../decision';
import type { Finding } from '../../base/finding';
import type { Risk } from '../policy/schema';
import { reasons } from './reasons';
import type { Receipt } from './receipt';

const COUNTER_POSITION = { gate: 'requireCounterPosition', title: 'Require Counter-Position' };
const EVIDENCE = { gate: 'evidenceGate', title: 'Evidence Gate' };
const NEEDED = { low: [], medium: [COUNTER_POSITION], high: [COUNTER_POSITION, EVIDENCE] };
const RELEASING: GateName[] = ['enforceToolCall', 'approvalCheckpoint'];

/** Holds a call's verified receipts against its risk tier, and against earlier gates' doubts. */
export function receiptFindings(
	risk: Risk,
	receipts: readonly Receipt[],
	spent: boolean,
): Finding[] {
	const findings: Finding[] = [];
	for (const { verdict, node, reasons: doubts = [] } of receipts) {
		if (verdict === 'allow') continue;
		const held = reasons.finding('receipt.held', `"${node}" did not allow the call.`);
		findings.push(...doubts.map((doubt) => ({ ...held, ...doubt })), held);
	}
	if (risk === 'low') return findings;

	if (spent || receipts.some(({ gate, enforced }) => enforced && RELEASING.includes(gate))) {
		findings.push(reasons.finding('receipt.reused', 'These receipts already released the call.'));
	}
	for (const { gate, title } of NEEDED[risk]) {
		const given = receipts.filter((receipt) => receipt.gate === gate);
		if (given.some(({ enforced, checks }) => enforced && checks.length > 0)) continue;
		const message = `A ${risk} risk call needs a receipt from ${title}. ${fixFor(given)}`;
		findings.push(reasons.finding('receipt.missing', message));
	}
	if (risk === 'high') {
		findings.push(reasons.finding('approval.required', 'A high risk call needs an approval.'));
	}
	return findings;
}

function fixFor([given]: Receipt[]): string {
	if (!given) return 'Put that gate before this one.';
	if (!given.enforced) return `"${given.node}" is in log-only mode; switch it to enforce.`;
	return `"${given.node}" made no check on this call; give it a rule for this tool.`;
}
