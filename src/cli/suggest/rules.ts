import { joinPath, pathSchema } from '../../base/json/path';
import type { JsonObject, JsonValue } from '../../base/json/value';
import { LEARNERS } from './guards';
import { MOST_CALLS } from './guards/learner';
import type { Profile } from './profile';
import { isRequired, withHeadroom } from './schema';

/** A place in the arguments that a guard or an evidence rule can name. */
export interface Place {
	argument: string;
	profile: Profile;
	optional: boolean;
}

export type DraftNote = (text: string) => void;

/** The places whose path never led through a value of another type. */
export function placesIn(profile: Profile, argument = '', optional = false): Place[] {
	const mayLack = optional || profile.counts.null > 0;
	if (profile.isOnly('array')) {
		return profile.elements ? placesIn(profile.elements, `${argument}[*]`, mayLack) : [];
	}
	if (profile.isOnly('object')) {
		return [...profile.properties].flatMap(([key, property]) =>
			placesIn(property, joinPath(argument, key), mayLack || !isRequired(property, profile)),
		);
	}
	const isNameable = pathSchema.safeParse(argument).data === argument;
	return isNameable ? [{ argument, profile, optional: mayLack || profile.text.empty > 0 }] : [];
}

export async function guardsFor(place: Place, note: DraftNote): Promise<JsonObject[]> {
	const { argument, profile, optional } = place;
	const guards = profile.isOnly('string') ? await textGuards(profile, note) : numberGuards(profile);
	return guards.map(({ kind, ...rest }) => ({
		kind,
		argument,
		...rest,
		...(optional && { optional }),
	}));
}

async function textGuards({ text, counts }: Profile, note: DraftNote): Promise<JsonObject[]> {
	for (const learner of LEARNERS) {
		const suited = text.suited.get(learner);
		if (!suited || suited.count < (counts.string - text.empty) * MOST_CALLS) continue;
		const guard = await learner.draft(suited.facts, note);
		if (guard) return [guard];
	}
	return [];
}

/** A change of sign blocks. A size never seen before may be right, so a person looks at it. */
function numberGuards(profile: Profile): JsonObject[] {
	if (!profile.isOnly('number') || profile.isIdentifier) return [];
	const { min, max } = profile.numbers;
	const size = { kind: 'number', max: withHeadroom(max), onFail: 'review' };
	return min < 0 ? [{ ...size, min: -withHeadroom(-min) }] : [{ kind: 'number', min: 0 }, size];
}

/** An entry of `evidence.grounded`, if the argument is an identifier that the agent looks up. */
export function groundingFor({ argument, profile, optional }: Place, note: DraftNote): JsonValue[] {
	if (!profile.isIdentifier) return [];
	const { result, user, unknown } = profile.origins;
	const needed = (result + user + unknown) * MOST_CALLS;
	if (needed === 0) note('It looks like an identifier. Draft from transcripts to ground it.');
	if (needed === 0 || result + user < needed) return [];
	const options = {
		...(result < needed && { acceptUserValues: true }),
		...(optional && { optional }),
	};
	return [Object.keys(options).length > 0 ? { argument, ...options } : argument];
}
