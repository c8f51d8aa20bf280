import type { IExecuteFunctions } from 'n8n-workflow';
import { requireCounterPosition } from '../../src/engine/gates/require-counter-position';
import { consultJudge } from '../shared/judge';
import { runGate } from '../shared/runner';
import type { GateNode } from '../shared/runner/types';

const node: GateNode = {
	gate: requireCounterPosition,
	complete: async (cases, batch) => await consultJudge('requireCounterPosition', cases, batch),
};

export const execute = async (context: IExecuteFunctions) => await runGate(context, node);
