import type { JsonValue } from '../../../base/json/value';
import { userTyped } from '../grounding';
import { show, type Inquiry } from '../inquiry';
import { outcomeOf } from '../outcome';
import type { SourceRules } from '../../policy/evidence';
import { reasons } from '../reasons';
import { argumentIndex, resultIndex } from '../result/leaves';
import type { Run } from '../../run';
import { citationsIn, type Citation } from './citations';
import { sourcesIn, type Source } from './documents';
import { saysItDoesNotKnow } from './no-answer';
import { sourceOfQuote, sourcesCalled } from './shelf';

/** Checks that a reply cites only what was retrieved, quotes it truly, and rests on enough of it. */
export function checkSources(inquiry: Inquiry, output: JsonValue): void {
	const { sources: rules, checkQuotes } = inquiry.policy.document.evidence;
	if (!rules && !checkQuotes) return;
	const found = citationsIn(output, rules !== undefined);
	const citations = new Map(found.map((one) => [JSON.stringify([one.source, one.quote]), one]));
	if (citations.size === 0) {
		if (saysItDoesNotKnow(output, rules !== undefined)) {
			const message = 'The agent says that it does not know the answer.';
			const missing = { description: 'A source that answers the question' };
			return inquiry.report(reasons.finding('source.no-answer', message), missing);
		}
		if (!rules) return;
	}

	inquiry.made('sources');
	const runs = inquiry.successes(rules?.from);
	const cited = [...citations.values()].flatMap(({ source, quote }) =>
		inquiry.isSettled
			? []
			: resolve(inquiry, { source, quote: checkQuotes ? quote : undefined }, runs),
	);
	if (!rules) return;
	const citesAny = rules.requireCitations || found.some(({ source }) => source !== undefined);
	const retrievals = runs.filter(
		(run) => rules.from ?? outcomeOf(run, inquiry.policy).effect !== 'write',
	);
	checkSupport(inquiry, rules, citesAny ? cited : retrievals.flatMap(sourcesIn), citesAny);
}

/** The source that a citation stands for, if it holds. */
function resolve(inquiry: Inquiry, { source, quote }: Citation, runs: Run[]): Source[] {
	const named = source === undefined ? undefined : sourcesCalled(source, runs);
	if (source !== undefined && named?.length === 0) {
		const message = `The reply cites ${show(source)}, which no successful run retrieved.`;
		const feedback = `You cited ${show(source)}, which you did not retrieve. Cite only what your tools returned.`;
		inquiry.report(reasons.finding('source.not-retrieved', message, { feedback }));
		return [];
	}
	const held = quote === undefined ? bestOf(named ?? []) : sourceOfQuote(quote, runs, named);
	if (held) inquiry.relyOn(held.run);
	else if (quote !== undefined && (source !== undefined || !wasSaid(inquiry, quote))) {
		const place = source === undefined ? 'anything that was retrieved' : show(source);
		const message = `The quotation ${show(quote)} is not in ${place}.`;
		const feedback = `${message} Quote word for word, or drop the quotation marks.`;
		inquiry.report(reasons.finding('source.misquoted', message, { feedback }));
	}
	return held ? [held] : [];
}

function bestOf(sources: Source[]): Source | undefined {
	const score = (source?: Source) => source?.score ?? -Infinity;
	return sources.reduce((best, next) => (score(next) > score(best) ? next : best), sources[0]);
}

/** A reply may also quote the user, an error, or a message that the agent sent. */
function wasSaid(inquiry: Inquiry, quote: string): boolean {
	const text = quote.replace(/[.,!?]$/, '');
	const isInRun = (run: Run) => {
		const { effect, failure } = outcomeOf(run, inquiry.policy);
		const wasSent = argumentIndex(run).find(text, { anyCase: true }) !== undefined;
		if (failure) return !wasSent && resultIndex(run).find(text, { anyCase: true }) !== undefined;
		return effect !== 'read' && wasSent;
	};
	return userTyped(inquiry.transcript, text) || inquiry.transcript.runs.some(isInRun);
}

function checkSupport(inquiry: Inquiry, rules: SourceRules, sources: Source[], cited: boolean) {
	const { minSources, minScore, from } = rules;
	const count = (list: Source[]) => new Set(list.map(({ names, text }) => names[0] ?? text)).size;
	const strong = sources.filter(({ score = NaN }) => minScore === undefined || score >= minScore);
	for (const { run } of strong) inquiry.relyOn(run);
	if (count(strong) >= minSources) return;

	const missing = {
		description: 'More sources that answer the question',
		...(from && { tool: from[0] }),
	};
	if (count(sources) < minSources) {
		const message = `The reply needs ${minSources} of its sources to be ${cited ? 'cited' : 'retrieved'}, and has ${count(sources)}.`;
		const uncited = {
			feedback: 'Cite the sources that your answer rests on, or say that you do not know.',
		};
		return inquiry.report(
			reasons.finding('source.too-few', message, cited ? uncited : {}),
			missing,
		);
	}
	const message = sources.some(({ score }) => score !== undefined)
		? `The reply needs ${minSources} of its sources to score at least ${minScore}, and has ${count(strong)}.`
		: 'The sources carry no score. Have the tool return one, or remove minScore.';
	inquiry.report(reasons.finding('source.low-score', message), missing);
}
