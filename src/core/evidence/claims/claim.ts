import deeds from './deeds.json';

/**
 * How firmly a wording says that the agent did something.
 * - `own`: "I've sent it", "Done." Only a write can back it.
 * - `done`: "It has been sent". A lookup that shows this can back it too.
 * - `state`: "It was sent", "Your table is booked". This may also describe a record.
 * - `hint`: "Status: sent", "You're good to go". It counts only beside a failure that is kept quiet.
 */
export type Voice = 'own' | 'done' | 'state' | 'hint';

/** Something in a claim that may be an identifier. */
export interface Mention {
	text: string;
	/** It can only be an identifier. Otherwise it may be a quantity, or a word in capitals. */
	certain: boolean;
	/** Which part of a list such as "A1, B2 and C3" it stands in. */
	part: number;
}

/** A statement that something was done, in terms that belong to no language. */
export interface Claim {
	sentence: string;
	voice: Voice;
	/** What was done. In "the refund has been processed", that is `refund`. */
	deed: string;
	/** The verb as it was written, and its own deed. */
	verb: { text: string; deed: string };
	/** The sorts of thing that were acted on. */
	things: string[];
	/** The words that carry its meaning, to be matched with the names of tools. */
	words: string[];
	mentions: Mention[];
	/** It has "now", "just" or "successfully". */
	isNews?: boolean;
	/** It has "successfully", which makes a deed of any verb. */
	isSuccess?: boolean;
	/** It has "all" or "both". */
	isTotal?: boolean;
	/** It stands in a list or after a colon, as the gist of a message would. */
	isFramed?: boolean;
	/** It gives a record's status: "Status: cancelled", "Your refund is being processed". */
	isStatus?: boolean;
	/** Its own sentence tells of a failure too. */
	isQualified?: boolean;
	/** It is about "you", "your …" or "it". */
	isPersonal?: boolean;
}

/** What a finder makes of a text. Backing sees nothing else of the text. */
export interface FoundClaims {
	claims: Claim[];
	/** The identifiers that it gives out, as in "Your reference is K7Q2". */
	announced: string[];
	/** It owns up to a failure, so a claim in it is about what went well. */
	admitsFailure: boolean;
	/** It opens by saying that something is not so. */
	denies?: boolean;
	/** Why some of it could not be read. */
	unread?: 'language' | 'length';
}

interface DeedTraits {
	/** A run backs a claim if their deeds share a kind. A deed without kinds fits any. */
	kinds: string[];
	/** The other states of a record that bear it out. */
	shownBy?: string[];
	/** Its object may tell the deed: "made a payment". */
	light?: boolean;
	/** It is vague, and can be done to mere words: "added an example". */
	soft?: boolean;
	/** "Is" and its participle can report it: "is booked", but not "is stored". */
	settles?: boolean;
	/** It can tell how a record came about: "was placed online". */
	origin?: boolean;
	/** Others often do it to a record, without a trace in its status: "has been assigned". */
	byOthers?: boolean;
}

export function traitsOf(deed: string): DeedTraits {
	return (deeds as Record<string, DeedTraits>)[deed];
}
