import { REDACTED } from '../../base/secrets/redact';
import { LEARNERS, type Learner } from './guards';
import { ValueTally } from './tally';

const MOST_CHOICES = 12;
const MOST_SHAPES = 4;
/** One word, as codes and choices are written. */
const TOKEN = /^[\w#:./+-]{1,64}$/;
const CLASSES = [
	{ run: /^[A-Z]/, source: '[A-Z]' },
	{ run: /^[a-z]/, source: '[a-z]' },
	{ run: /^\d/, source: '[0-9]' },
];

/** What the texts at one place have in common. */
export class TextProfile {
	readonly choices = new ValueTally(MOST_CHOICES);
	/** As patterns: `[A-Z]{3}-[0-9]{4}`. */
	readonly shapes = new ValueTally(MOST_SHAPES);
	readonly characters = new Set<string>();
	/** For each kind of guard: how many texts suit it, and what they showed. */
	readonly suited = new Map<Learner, { count: number; facts: ValueTally }>();
	empty = 0;
	shortest = Infinity;
	longest = 0;
	allTokens = true;
	/** No value is an ordinary word or name, which could take any form. */
	allCodes = true;

	add(text: string, key: string, conversation: string): void {
		if (text === '') this.empty++;
		this.shortest = Math.min(this.shortest, text.length);
		this.longest = Math.max(this.longest, text.length);
		this.allTokens &&= TOKEN.test(text) && !text.includes(REDACTED);
		if (this.allTokens) {
			this.allCodes &&= /\d/.test(text) || !/[a-z]/.test(text);
			this.choices.add(text, conversation);
			this.shapes.add(shapeOf(text), conversation);
			for (const character of text) this.characters.add(character);
		}
		for (const learner of LEARNERS) {
			const facts = learner.read(text, key);
			if (!facts) continue;
			const suited = this.suited.get(learner) ?? {
				count: 0,
				facts: new ValueTally(learner.capacity),
			};
			this.suited.set(learner, suited);
			suited.count++;
			for (const fact of facts) suited.facts.add(fact, conversation);
		}
	}
}

function shapeOf(token: string): string {
	return token.replace(/[A-Z]+|[a-z]+|\d+|[.+]/g, (part) => {
		const found = CLASSES.find(({ run }) => run.test(part));
		return found ? `${found.source}{${part.length}}` : `[${part}]`;
	});
}
