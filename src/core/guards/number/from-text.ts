/** At most 15 digits, which a double holds exactly. In `1.000`, the dot may group thousands. */
const PLAIN_DECIMAL = /^(?!-?[1-9]\d{0,2}\.\d{3}$)(?=.{1,15}$)-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** The number in a text that every program reads alike. */
export function numberInText(text: string): number | undefined {
	return PLAIN_DECIMAL.test(text) ? Number(text) : undefined;
}
