const DIGIT = /\p{Nd}/u;
const NOT_ASCII = /[\u0660-\uffff]/;
const OTHER_DIGIT = /(?=[\u0660-\uffff])\p{Nd}/gu;
const values = new Map<string, string>();

/** Writes the digits of other scripts, such as `４` and `٤`, as ASCII. No position changes. */
export function asciiDigits(text: string): string {
	return NOT_ASCII.test(text) ? text.replace(OTHER_DIGIT, valueOf) : text;
}

/** Unicode puts each script's digits in a row, from zero up. */
function valueOf(digit: string): string {
	let value = values.get(digit);
	if (value === undefined) {
		let below = 0;
		while (DIGIT.test(String.fromCharCode(digit.charCodeAt(0) - below - 1))) below++;
		values.set(digit, (value = String(below % 10)));
	}
	return value;
}
