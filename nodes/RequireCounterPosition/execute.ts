import type { IExecuteFunctions } from 'n8n-workflow';
import { STAGES } from '../../src/engine/request';
import { consultJudge } from '../shared/judge';
import { runGate } from '../shared/runner';
import type { GateNode } from '../shared/runner/types';

const gate: GateNode = {
	name: 'requireCounterPosition',
	stages: STAGES['counter-position'],
	furtherChecks: (cases, { context }, policy) =>
		consultJudge('requireCounterPosition', cases, context, policy),
};

export const execute = async (context: IExecuteFunctions) => await runGate(context, gate);
