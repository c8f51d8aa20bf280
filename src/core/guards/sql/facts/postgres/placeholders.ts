import { scanSync, type ScanToken } from 'libpg-query';

const COMPARED_PLACEHOLDER = /^(?:[=<>+*/-]|[<>!]=|<>|\|\|)\?$/;
const STARTS_OPERAND = /^(?:['"?:($]|[a-z_])/i;

/** Turns `?` and `:name`, which drivers fill in, into the `$1` that PostgreSQL's parser knows. */
export function numberPlaceholders(text: string): string {
	// The scanner counts bytes.
	const bytes = Buffer.from(text);
	const tokens = scanSync(text).tokens.filter(({ tokenName }) => !tokenName.endsWith('COMMENT'));
	let result = '';
	let copied = 0;
	const replace = (start: number, end: number) => {
		result += `${bytes.toString('utf8', copied, start)} $1 `;
		copied = end;
	};

	tokens.forEach((token, index) => {
		const next: ScanToken | undefined = tokens[index + 1];
		const followsOperand = index > 0 && endsOperand(tokens[index - 1]);
		if (token.text === ':') {
			const isNamed = next?.start === token.end && /^[a-z_]/i.test(next.text);
			// After an operand it is a slice, as in `list[low:high]`.
			const isSlice = followsOperand && tokens[index + 2]?.text === ']';
			if (isNamed && !isSlice && !next.text.includes("'")) replace(token.start, next.end);
		} else if (token.text === '?') {
			const isJsonOperator = followsOperand && next && startsOperand(next);
			if (!isJsonOperator) replace(token.start, token.end);
		} else if (COMPARED_PLACEHOLDER.test(token.text)) {
			replace(token.end - 1, token.end);
		}
	});
	return copied === 0 ? text : result + bytes.toString('utf8', copied);
}

function isReserved({ keywordName }: ScanToken): boolean {
	return keywordName === 'RESERVED_KEYWORD' || keywordName === 'TYPE_FUNC_NAME_KEYWORD';
}

function endsOperand(token: ScanToken): boolean {
	return !isReserved(token) && /[\w)\]'"]/.test(token.text.slice(-1));
}

function startsOperand(token: ScanToken): boolean {
	return !isReserved(token) && STARTS_OPERAND.test(token.text) && token.text !== '::';
}
