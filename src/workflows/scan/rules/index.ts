import type { ScanRule } from '../rule';
import { gateDisabled, gateLogOnly, gatePinned, policyFromItem } from './gate-settings';
import { holdMode } from './hold-mode';
import { gateMiswired } from './miswired';
import { rawOutput, ungatedPath } from './paths';
import { queryParameters, queryPasted } from './queries';
import { reviewLink } from './review-link';
import { reviewUnheard } from './review-unheard';
import { stalePolicy } from './stale-policy';
import { streaming } from './streaming';
import { n8nTool, unprotectedTool } from './tools';
import { unguardedValue } from './unguarded-value';
import { unknownName } from './unknown-name';

/** What `scan` reports, in the order of the report. */
export const RULES: ScanRule[] = [
	ungatedPath,
	unprotectedTool,
	unguardedValue,
	n8nTool,
	rawOutput,
	reviewLink,
	gateMiswired,
	gateDisabled,
	gatePinned,
	gateLogOnly,
	policyFromItem,
	unknownName,
	reviewUnheard,
	holdMode,
	stalePolicy,
	queryPasted,
	queryParameters,
	streaming,
];
