import { memo } from '../../../base/collections';
import type { JsonObject } from '../../../base/json/value';
import { plainGuards } from '../../guards/any-of';
import { asciiDomain, matchesDomain, readMailDomain } from '../../guards/domain';
import { readHostRule } from '../../guards/url/hosts';
import type { Policy } from '../../policy/policy';
import type { FeedingItem } from '../../run';
import { leavesOf } from '../result/leaves';
import { keyOfValue, linksIn, readLink, type WebLink } from './spelling';
import { Texts, type Effort } from './texts';

/** Texts of ours, and the links in them. */
interface Said {
	texts: Texts;
	links: WebLink[];
}

/** Parsing takes time. A link past these is not ours, which only holds more. */
const MAX_LINKS = 2000;

const read = (texts: readonly string[]): Said => ({
	texts: new Texts(texts),
	// In a template, a link ends with the last whole part before its `{{ }}`.
	links: texts
		.flatMap(linksIn)
		.slice(0, MAX_LINKS)
		.flatMap(
			(link) =>
				readLink(link.replace(/(?<=[/?&])[^/?&{]{0,200}\{.*/, '').replace(/[?&]$/, '')) ?? [],
		),
});

const readTexts = memo(read);
const readInput = memo(({ json }: FeedingItem) => read([json].flat().map(String)));
const readTrusted = memo((trusted: JsonObject) => read(leavesOf(trusted).map(({ text }) => text)));

export interface OurWords {
	userTexts: readonly string[];
	/** The user's messages of earlier turns. */
	earlier: FeedingItem[];
	trusted?: JsonObject;
	authored?: readonly string[];
}

/** What the user, the workflow's author and the policy have named. */
export class Ours {
	private readonly user: Said[];
	private readonly author: Said | undefined;
	private readonly lists: Record<'domains' | 'addresses' | 'hosts', string[]>;

	constructor(
		{ userTexts, earlier, trusted, authored }: OurWords,
		policy: Policy,
		tool: string,
		private readonly effort: Effort,
	) {
		this.user = [
			readTexts(userTexts),
			...earlier.map(readInput),
			...(trusted ? [readTrusted(trusted)] : []),
		];
		this.author = authored && readTexts(authored);
		const guards = [policy.document, ...policy.entriesFor(tool)].flatMap((one) =>
			plainGuards(one.guards),
		);
		const entries = (kind: string, list: string): string[] =>
			guards.flatMap((guard) =>
				guard.kind === kind ? [guard[list] ?? []].flat().map(String) : [],
			);
		this.lists = {
			domains: entries('email', 'domains').flatMap((one) => readMailDomain(one) ?? []),
			addresses: entries('email', 'addresses').map(keyOfValue),
			hosts: entries('url', 'hosts').flatMap((one) => readHostRule(one)?.pattern ?? []),
		};
	}

	/** @param key from `keyOfValue` */
	names(key: string): boolean {
		// A short number stands in nearly any workflow, and means something else there.
		const author = this.author && !/^\d{1,4}$/.test(key) ? [this.author] : [];
		const isSaid = [...this.user, ...author].some(({ texts }) => texts.find(key, this.effort));
		if (isSaid || this.lists.addresses.includes(key)) return true;
		const [, domain = ''] = /^[^@\s]+@([^@]+)$/.exec(key) ?? [];
		return isListed(this.lists.domains, asciiDomain(domain));
	}

	/** The policy allows the whole site. */
	allows({ host }: WebLink): boolean {
		const name = host.replace(/:\d+$/, '');
		return isListed(this.lists.hosts, name) || isListed(this.lists.hosts, `www.${name}`, true);
	}

	/** What a link adds to the nearest link of the user's or the author's that it starts with. */
	addedTo(whose: 'user' | 'author', { host, rest }: WebLink): string | undefined {
		const links =
			whose === 'user' ? this.user.flatMap((one) => one.links) : (this.author?.links ?? []);
		this.effort.spend(links.length * 20);
		const added = links
			.filter(
				(ours) => ours.host === host && rest.toLowerCase().startsWith(ours.rest.toLowerCase()),
			)
			.map((ours) => rest.slice(ours.rest.length))
			.filter((tail) => /^(?:$|[/?#&])/.test(tail));
		return added.sort((a, b) => a.length - b.length)[0];
	}
}

/** `*` allows everything, and so vouches for nothing. */
function isListed(patterns: string[], domain: string | undefined, exactly = false): boolean {
	const fits = (pattern: string) =>
		exactly ? pattern === domain : matchesDomain(pattern, domain ?? '');
	return !!domain && patterns.some((pattern) => pattern !== '*' && fits(pattern));
}
