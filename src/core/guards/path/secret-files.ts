import files from './data/secret-files.json';
import { RELATIVE, parsePathEntry, type Location } from './location';
import { couldBe, foldLocation, relate, type Relation } from './match';
import { isHidden, overlap, parseName, nameText, type Name } from './name';

const RULES = files.secret.map((entry) => foldLocation(parsePathEntry(entry, true)));
const PUBLIC = files.public.map(parseName);
/** What editors, file managers and people add to the name of a copy. */
const COPY_MARK =
	/(?:[._-](?:bak|backup|old|orig|save|copy|tmp|swp)|\.\d{1,8}|~){1,3}$|(?: \(\d+\)|(?: -)? copy)(?=\.\w+$|$)/g;

/** Most paths hold no name that starts a rule, and this finds that out in one step. */
const FIRST_NAMES = new Set(RULES.map(({ names }) => nameText(names[0])));
const STARTS_A_RULE = new RegExp(
	`^(?:${[...FIRST_NAMES].join('|').replaceAll('.', '\\.').replaceAll('*', '.*')})$`,
	's',
);

/** `id_*` looks for a key, and `*` or `*.pem` does not, although each could find one. */
function aimsAt(name: Name, ruled: Name): boolean {
	if (typeof name === 'string') return overlap(name, ruled);
	if (isHidden(ruled)) return couldBe(name, nameText(ruled).replace('*', 'local'));
	const stem = name.text.split('.', 1)[0].replace(/\[[^[\]]{2,}\]|[*?[\]]/g, '');
	return overlap(name.text, ruled) || (stem.length > 1 && overlap(name, nameText(ruled)));
}

/** How a folded place stands to the well-known secret files. A copy of one is as secret. */
export function relateToSecrets(place: Location): Relation {
	const last = place.names.at(-1);
	const original = typeof last === 'string' ? last.replace(COPY_MARK, '') : last;
	if (!original || original === last) return relateAsNamed(place);
	if (isPublic(original)) return undefined;
	return relateAsNamed({ ...place, names: place.names.with(-1, original) }) ?? relateAsNamed(place);
}

function isPublic(name: Name): boolean {
	return PUBLIC.some((pattern) => overlap(nameText(name), pattern));
}

function relateAsNamed(place: Location): Relation {
	const { names } = place;
	if (names.every((name) => typeof name === 'string' && !STARTS_A_RULE.test(name))) {
		return place.anchor === '/' && names.length === 0 ? 'above' : undefined;
	}
	const last = names[names.length - 1];
	if (isPublic(last)) return undefined;
	const relations = RULES.map((rule) => {
		const isBareName = rule.anchor === RELATIVE && rule.names.length === 1;
		// Only the last name counts for these, since `.env/` is also a usual Python environment.
		if (isBareName) return aimsAt(last, rule.names[0]) ? 'inside' : undefined;
		return relate(place, rule, (name, ruled) =>
			ruled === rule.names[0] && rule.anchor === RELATIVE
				? aimsAt(name, ruled)
				: couldBe(name, ruled),
		);
	});
	return relations.includes('inside') ? 'inside' : relations.find(Boolean);
}
