export type Verdict = 'allow' | 'review' | 'abstain' | 'block';
export type StopVerdict = Exclude<Verdict, 'allow'>;

/** Why a call or a reply was not simply allowed. */
export interface Reason {
	/** Stable, and listed in docs/reason-codes.md. */
	code: string;
	/** The argument that it is about. */
	path?: string;
	/** For the person. */
	message: string;
	/** The name of the rule, guard or limit that gave it. */
	rule?: string;
	/** The untrusted text that a value stands in, redacted, and the tool or node that gave it. */
	passage?: { source: string; text: string };
	/** It comes from a shared policy. */
	shared?: true;
	/** It comes from a log-only policy beside an enforcing one, and so changed no verdict. */
	logOnly?: true;
}

/** A reason, with what it means for the verdict and what the agent is told. */
export interface Finding extends Reason {
	verdict: StopVerdict;
	/** For the agent. It never reveals an allowlist, a pattern or a threshold. */
	feedback: string;
	/** A guard's `onFail: review` cannot soften it. */
	firm?: boolean;
	/** How many people must approve the call, where that is more than one. */
	approvers?: number;
}

export interface ReasonSpec {
	verdict: StopVerdict;
	firm?: boolean;
	/** One sentence for the reference page. */
	meaning: string;
	feedback: string;
}

export interface Reasons<Code extends string = string> {
	specs: Record<Code, ReasonSpec>;
	finding(code: Code, message: string, details?: Partial<Omit<Finding, 'code'>>): Finding;
}

/** Declares reason codes. The reference page is built from each `reasons.ts` in the source. */
export function defineReasons<Code extends string>(specs: Record<Code, ReasonSpec>): Reasons<Code> {
	return {
		specs,
		finding(code, message, details) {
			const { verdict, feedback, firm } = specs[code];
			return { code, message, verdict, feedback, firm, ...details };
		},
	};
}

/** The findings without repeats, and with at most `mostPerCode` of each code. */
export function distinctFindings(findings: Finding[], mostPerCode: number): Finding[] {
	const seen = new Map<string, Set<string>>();
	return findings.filter(({ code, path, message, rule }) => {
		const listed = seen.get(code) ?? new Set();
		seen.set(code, listed);
		const key = `${rule} ${path} ${message}`;
		return listed.size < mostPerCode && !listed.has(key) && listed.add(key);
	});
}
