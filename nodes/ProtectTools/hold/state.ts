import type { IDataObject, IExecuteData, IExecuteFunctions } from 'n8n-workflow';
import type { JsonValue } from '../../../src/base/json/value';
import type { Action } from '../../../src/core/action';
import type { HoldingWay } from '../../../src/workflows/holding';
import type { GateField } from '../../shared/gate-field';
import { errandOf } from '../../shared/later';
import type { ToolSite } from '../../shared/review/tool-calls';
import { executionState } from '../../shared/runner/state';
import type { Requester } from '../requester';

type Context = Pick<IExecuteFunctions, 'getExecutionId'>;

/** A call that Protect Tools 2 has held, and will itself run once it is approved. */
export interface Hold {
	callId: string;
	way: HoldingWay;
	site: ToolSite;
	requester: Requester;
	/** Why the chosen way was not taken. */
	advice?: string;
	/** Of the action that was offered. */
	fingerprint?: string;
	/** How its review ended. It was released if the field has a `call`. */
	ending?: { gate: GateField; action?: Action; takenIn: string };
	/** Set before the tool starts, so that no second try of this node starts it again. */
	outcome?: { status: 'succeeded' | 'failed' | 'unknown'; result?: JsonValue };
	/** What the agent gets for the call. */
	answer?: IDataObject[];
}

export function holdsOf(context: Context): Hold[] {
	return Object.values(executionState(context).holds ?? {});
}

/** The held call that a run of this node is for, also once the engine has run its tool. */
export function holdBehind(context: Context, run: IExecuteData): Hold | undefined {
	const callId =
		errandOf(run)?.callId ?? Object(run.metadata?.subNodeExecutionData?.metadata).callId;
	return callId === undefined ? undefined : executionState(context).holds?.[callId];
}
