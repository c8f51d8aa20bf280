import { eventSelector } from '../../../nodes/AgentGatesTrigger/events';
import { properties } from '../../../nodes/AgentGatesTrigger/properties';
import type { AuditRecord } from '../../../src/core/record';

const EVENTS = properties[0].options.map((option) => option['value']);

test.each([
	[{ kind: 'decision', verdict: 'allow' }, ['allowed']],
	[{ kind: 'decision', verdict: 'allow', wouldBe: 'block' }, ['wouldStop']],
	[{ kind: 'decision', verdict: 'review' }, ['held']],
	[{ kind: 'decision', verdict: 'abstain' }, ['blocked']],
	[{ kind: 'decision', verdict: 'block' }, ['blocked']],
	[{ kind: 'approval', verdict: 'review' }, ['held']],
	[{ kind: 'approval', verdict: 'allow' }, ['approved']],
	[{ kind: 'approval', verdict: 'block' }, ['notApproved']],
	[{ kind: 'outcome', outcome: { status: 'succeeded' } }, ['succeeded']],
	[{ kind: 'outcome', outcome: { status: 'unknown' } }, ['failed']],
	[{ kind: 'pause' }, []],
	[{ kind: 'resume' }, []],
])('the record %j starts a trigger on %j', (record, expected) => {
	expect(EVENTS.filter((event) => eventSelector([event], {})(record as AuditRecord))).toEqual(
		expected,
	);
});
