export const MAX_FACTORS = 8;
/** The 3 of "3 nights", "3 ×" and "× 3". */
const COUNT = /(?<=^|[\s(×x])[1-9]\d?(?= ?[×x]| \p{L})|(?<=[×x] ?)[1-9]\d?\b/gu;
const PERCENTAGE = /(?<![\d.,])\d\d?(?:[.,]\d{1,3})?(?= ?%)/g;

/** The first small whole numbers and percentages that some texts name. An amount may be scaled by them. */
export class Factors {
	readonly counts = new Set<number>();
	readonly percentages = new Set<number>();

	read(text: string): this {
		addFirst(this.counts, text, COUNT);
		addFirst(this.percentages, text, PERCENTAGE);
		return this;
	}
}

function addFirst(found: Set<number>, text: string, pattern: RegExp): void {
	if (found.size === MAX_FACTORS) return;
	for (const number of new Set(text.match(pattern))) {
		if (found.add(Number(number.replace(',', '.'))).size === MAX_FACTORS) break;
	}
}
