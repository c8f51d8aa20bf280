import { asciiDigits } from '../../../base/digits';
import type { Finding } from '../../../base/finding';
import type { JsonValue } from '../../../base/json/value';
import { findCards } from '../../../base/secrets/cards';
import { matchesDomain, readMailDomain } from '../domain';
import { asItLooks, eachText } from '../texts';
import words from './data/words.json';
import type { Detail, Detector } from './detector';
import { reasons } from './reasons';

interface PersonalDataRule {
	types: Array<keyof typeof DETECTORS>;
	ignore?: string[];
	recipients?: string[];
}

const MAX_FINDINGS = 20;
/** Not a login in a URL, an SSH remote, or a file such as `logo@2x.png`. */
const ADDRESS =
	/(?:@|%40)(?<=(?<![\w.+'%-]|:\/\/(?:[^\s/]{1,64}:)?)([\p{L}\p{N}_.+'-]{1,64})(?:@|%40))((?:[\p{L}\p{N}-]{1,63}\.){1,8}(?!(?:png|jpe?g|gif|svg|webp|js|css)\b)\p{L}{2,24})(?![\p{L}\p{N}]|:[\w-]+\/)/gu;
/** The digits that two spellings of one phone number share, with and without the country. */
const SHARED_DIGITS = 8;

const DETECTORS = {
	email: async (): Promise<Detector> => findAddresses,
	phone: async () => (await import('./phones')).findPhones,
	iban: async () => (await import('./ibans')).findIbans,
	national: async () => (await import('./national')).loadNationalNumbers(),
	card: async (): Promise<Detector> => (text, key) =>
		findCards(text, key).map(({ name, start, end }) => ({ name, text: text.slice(start, end) })),
};

function* findAddresses(text: string): Iterable<Detail> {
	for (const [, local, domain] of text.matchAll(ADDRESS)) {
		yield { name: 'an email address', text: `${local.replace(/^['.]+/, '')}@${domain}` };
	}
}

/** One spelling for each address or number. */
function identityOf(text: string): string {
	if (/^[\d\s+()./-]+$/.test(text)) return text.replace(/\D/g, '').slice(-SHARED_DIGITS);
	return (text.includes('@') ? text : text.replace(/[\s-]/g, '')).toLowerCase();
}

const readable = (text: string) => asciiDigits(asItLooks(text));
const plainName = (name: string) => name.replace(/[\s_-]/g, '').toLowerCase();

export async function loadPersonalDataCheck({ types, ignore = [], recipients }: PersonalDataRule) {
	const detectors: Detector[] = [];
	// One at a time, so that loading them does not hold the thread.
	for (const type of types) detectors.push(await DETECTORS[type]());
	const addressing = new Set((recipients ?? words.recipients.split(' ')).map(plainName));
	const domains = ignore.flatMap((entry) => readMailDomain(entry) ?? []);

	/** A message has to name who sends and who gets it, and that tells them nothing new. */
	function partiesIn(root: JsonValue): string[] {
		const parties: string[] = [];
		eachText(root, (text, _key, steps) => {
			if (!steps.some((step) => addressing.has(plainName(String(step))))) return;
			for (const address of findAddresses(readable(text))) parties.push(identityOf(address.text));
			const numbers = text.split(/[,;]/).map((entry) => entry.replace(/^\s*(?:whatsapp|tel):/, ''));
			parties.push(
				...numbers.filter((entry) => /^\D{0,3}(?:\d\D{0,3}){7,15}$/.test(entry)).map(identityOf),
			);
		});
		return parties;
	}

	return (root: JsonValue): Finding[] => {
		const known = new Set([...ignore.map(identityOf), ...partiesIn(root)]);
		const isKnown = ({ text }: Detail) =>
			known.has(identityOf(text)) ||
			(text.includes('@') &&
				domains.some((one) => matchesDomain(one, text.split('@')[1].toLowerCase())));
		const findings: Finding[] = [];
		eachText(root, (written, key, _steps, path) => {
			if (findings.length >= MAX_FINDINGS || !/[@\p{Nd}＠]/u.test(written)) return;
			const text = readable(written);
			const details = detectors.flatMap((detect) => [...detect(text, key)]);
			for (const name of new Set(details.filter((one) => !isKnown(one)).map((one) => one.name))) {
				const message = `The value holds what looks like ${name}. If that is your own, add it to ignore.`;
				const feedback = `It holds ${name}, which is personal data. Leave it out.`;
				findings.push(reasons.finding('personal-data.found', message, { path: path(), feedback }));
			}
		});
		return findings;
	};
}
