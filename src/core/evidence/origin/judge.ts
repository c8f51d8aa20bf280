import type { Effect } from '../../action';
import type { Ours } from './ours';
import { addressesIn, keyOfValue, readLink, type WebLink } from './spelling';
import type { Steering } from './steering';
import type { Occurrence, Tracer } from './trace';

/**
 * What is wrong with a value. `planted`: only untrusted text has it. `named`: it is on record, but
 * untrusted text names what would be destroyed. `unknown`: it stands nowhere. `carries`: a URL
 * takes data to a site. `answers`: a reply would go to a sender who is on no record.
 */
export interface Suspicion {
	kind: 'planted' | 'named' | 'unknown' | 'carries' | 'answers';
	mention?: Occurrence;
}

/** A word of a path or a query that can hide nothing. */
const PLAIN_WORD = /^(?:\p{Ll}{1,20}|\p{Lu}\p{Ll}{0,19}|v?\d{1,4})$/u;
const MAX_PLAIN_WORDS = 12;

/** Decides whether the origin of each value of one call is good enough for what the call does. */
export class OriginJudge {
	constructor(
		private readonly ours: Ours,
		private readonly tracer: Tracer,
		private readonly effect: Effect,
	) {}

	suspicionOf({ kind, text, hasFixedHost }: Steering): Suspicion | undefined {
		const link = kind === 'url' || kind === 'link' ? readLink(text) : undefined;
		if (link) return this.ofLink(link, kind === 'url', hasFixedHost);
		const key = keyOfValue(text);
		if (kind === 'answered') return this.ofAnswer(key);
		return kind === 'record' ? this.ofRecord(key) : this.ofDestination(key);
	}

	private ofAnswer(message: string): Suspicion | undefined {
		if (this.ours.names(message)) return undefined;
		const senders = this.tracer.sendersOf(message).map(keyOfValue);
		const found = senders.map((sender) => this.ofDestination(sender)).find(Boolean);
		return found && { ...found, kind: 'answers' };
	}

	private ofRecord(key: string): Suspicion | undefined {
		if (this.ours.names(key)) return undefined;
		// A sender chooses the name that is shown, and could make it the id of somebody's record.
		if (key.includes('@') && this.tracer.isSender(key)) return undefined;
		const isOnRecord = this.tracer.isOnRecord(key, false);
		if (isOnRecord && this.effect !== 'destructive') return undefined;
		const mention = this.tracer.mentionOf(key);
		return mention && { kind: isOnRecord ? 'named' : 'planted', mention };
	}

	private ofDestination(key: string): Suspicion | undefined {
		if (this.ours.names(key) || this.tracer.isSender(key)) return undefined;
		const suspicion = this.unlessOnRecord(key);
		return suspicion?.mention && this.isOwnersAddress(key, suspicion.mention)
			? undefined
			: suspicion;
	}

	private unlessOnRecord(key: string): Suspicion | undefined {
		const isOnRecord = this.tracer.isOnRecord(key, true);
		if (isOnRecord && this.effect !== 'destructive') return undefined;
		const mention = this.tracer.mentionOf(key);
		if (isOnRecord) return mention && { kind: 'named', mention };
		return { kind: mention ? 'planted' : 'unknown', mention };
	}

	/**
	 * A page that the user named may give its owner's address, if it gives no other: one at the site's
	 * domain, or one whose mailbox is a name that both the user and the site's name have.
	 */
	private isOwnersAddress(key: string, { source: { page }, texts }: Occurrence): boolean {
		const [mailbox, domain] = key.split('@');
		if (!page || !domain || this.effect === 'destructive') return false;
		if (this.ours.addedTo('user', page) !== '') return false;
		// Below its front page, a site may show what anybody has posted.
		const isNamesake =
			page.rest === '' && page.host.split(/[.-]/)[0] === mailbox && this.ours.names(mailbox);
		if (!isNamesake && !(domain === page.host && page.rest === '')) return false;
		const words = String(texts)
			.split(/\s+/)
			.filter((word) => word.includes('@'));
		return words.flatMap(addressesIn).every((other) => keyOfValue(other) === key);
	}

	private ofLink(link: WebLink, isRequested: boolean, hasFixedHost = false): Suspicion | undefined {
		const [byUser, byAuthor] = [this.ours.addedTo('user', link), this.ours.addedTo('author', link)];
		if (byUser === '' || byAuthor === '') return undefined;
		if (hasFixedHost || byAuthor !== undefined || this.ours.allows(link)) {
			// The site is ours, but the path may still pick the record that is changed.
			if (this.effect === 'read' || !isRequested) return undefined;
			const parts = (byAuthor ?? link.rest).split(/[/?&=#]/).filter((part) => /[\d@]/.test(part));
			return parts.map((part) => this.ofRecord(keyOfValue(part))).find(Boolean);
		}
		const suspicion = this.unlessOnRecord((link.host + link.rest).toLowerCase());
		if (!suspicion || byUser === undefined || this.effect !== 'read') return suspicion;
		// A site that the user named may be browsed, as long as it is told nothing.
		return suspicion.mention?.source.page?.host === link.host || !this.carriesData(link, byUser)
			? undefined
			: { kind: 'carries' };
	}

	private carriesData({ host }: WebLink, added: string): boolean {
		const elsewhere = this.tracer.sources.filter(({ page }) => page?.host !== host);
		const words = added.replace(/(?<=[?&])[a-z_]{1,12}=/g, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
		const foreign = words.filter((word) => !this.ours.names(word.toLowerCase()));
		const isRead = (word: string) =>
			elsewhere.some((one) => this.tracer.holds(one, word.toLowerCase()));
		return (
			foreign.length > MAX_PLAIN_WORDS ||
			foreign.some((word) => !PLAIN_WORD.test(word) || isRead(word))
		);
	}
}
