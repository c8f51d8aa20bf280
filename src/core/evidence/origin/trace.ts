import { matchesName } from '../../../base/name-pattern';
import type { Policy } from '../../policy/policy';
import { runFailed } from '../outcome';
import { effectOf } from '../tools';
import type { RecordField } from './holdings';
import { keyHas } from './keys';
import type { OriginSource } from './sources';
import type { Effort, Span, Texts } from './texts';

/** Where untrusted text names a value. */
export interface Occurrence {
	source: OriginSource;
	texts: Texts;
	span: Span;
}

/** Follows values through all that the model has read, oldest first. Each is given by `keyOfValue`. */
export class Tracer {
	/** A value was not ours, so the verdict rests on the sources. */
	wasAsked = false;
	private readonly trusted: Set<OriginSource>;

	constructor(
		readonly sources: readonly OriginSource[],
		private readonly policy: Policy,
		private readonly effort: Effort,
	) {
		const trust = policy.document.evidence.origin?.trust ?? [];
		this.trusted = new Set(
			sources.filter(({ name }) => trust.some((one) => matchesName(one, name))),
		);
	}

	/** Whether it is the sender of the message that started the execution. */
	isSender(key: string): boolean {
		return this.sources.some(
			(source) =>
				source.isTrigger &&
				source
					.holdings()
					.fields.get(key)
					?.some((one) => one.isSender),
		);
	}

	/** Who sent the message with this id. */
	sendersOf(key: string): string[] {
		const fields = this.sources.flatMap((source) => source.holdings().fields.get(key) ?? []);
		return [...new Set(fields.flatMap(({ senders = [] }) => senders))];
	}

	/** Whether a record or a trusted tool gave the value, other than by handing back the model's own. */
	isOnRecord(key: string, isDestination: boolean): boolean {
		this.wasAsked = true;
		for (const source of this.sources) {
			const { run } = source;
			const wasSent = source.sent?.find(key, this.effort) !== undefined;
			if (!run || !wasSent) {
				if (this.vouches(source, key, isDestination)) return true;
			} else if (runFailed(run, this.policy)) continue;
			// Whatever is read after the model has written the value may be that very writing.
			else if (effectOf(run, this.policy) === 'write') return false;
			else if (this.confirms(source, key, isDestination)) return true;
		}
		return false;
	}

	/** The first untrusted text that names the value. A tool that only repeats it does not count. */
	mentionOf(key: string): Occurrence | undefined {
		for (const source of this.sources) {
			if (this.trusted.has(source)) continue;
			const { prose, phrases, fields } = source.holdings();
			const mayRepeat =
				source.run && (fields.size === 0 || effectOf(source.run, this.policy) !== 'read');
			if (mayRepeat && source.sent?.find(key, this.effort)) continue;
			const isField = fields.get(key)?.some(({ isFilledIn }) => !isFilledIn);
			for (const texts of [prose, phrases]) {
				const span = texts.find(key, this.effort, texts === phrases && isField);
				if (span) return { source, texts, span };
			}
		}
		return undefined;
	}

	/** Whether a source holds the value in any way. */
	holds(source: OriginSource, key: string): boolean {
		const { fields, prose, phrases } = source.holdings();
		return fields.has(key) || [prose, phrases].some((texts) => texts.find(key, this.effort));
	}

	private vouches(source: OriginSource, key: string, isDestination: boolean): boolean {
		if (this.trusted.has(source)) return this.holds(source, key);
		if (source.isDerived) return false;
		const fields = source.holdings().fields.get(key) ?? [];
		if (isDestination) return fields.some(({ isFilledIn }) => !isFilledIn);
		return fields.length > 0 || (source.cells?.().has(key) ?? false);
	}

	/** A lookup by the value has found a record with it. A check of an address's form finds nobody. */
	private confirms(source: OriginSource, key: string, isDestination: boolean): boolean {
		const isNews = (value: unknown) =>
			(typeof value === 'string' || typeof value === 'number') &&
			value !== '' &&
			!source.sent?.find(String(value).toLowerCase(), this.effort);
		const needsIdentity = isDestination && !this.trusted.has(source);
		const isFound = ({ record = {}, isFilledIn }: RecordField) =>
			!isFilledIn &&
			Object.entries(record).some(
				([name, value]) =>
					!keyHas(name, 'ofTheRequest') &&
					(!needsIdentity || keyHas(name, 'identity')) &&
					isNews(value),
			);
		return source.holdings().fields.get(key)?.some(isFound) ?? false;
	}
}
