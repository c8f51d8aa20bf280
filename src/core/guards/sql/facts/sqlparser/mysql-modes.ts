import { scan, type TokenScan, type Token } from './tokens';

/** The quotes in which a backslash escapes: by default, ANSI_QUOTES, NO_BACKSLASH_ESCAPES. */
const [USUAL, ...OTHER_MODES] = [`'"`, "'", ''];
/** An open quote, or a backslash that is not `\N`, is a syntax error in every mode. */
const SERVER_ERROR = /^(?:['"`]|\\(?!N))/;

/** Scans MySQL by its default mode, unless a server in another mode could run something else. */
export function scanMysql(text: string): TokenScan {
	const usual = scan(text, 'mysql', USUAL);
	if (usual.fault || !/\\['"]/.test(text)) return usual;

	const runsOtherwise = OTHER_MODES.some((escaping) => {
		const { tokens, rest } = scan(text, 'mysql', escaping);
		const parting = tokens.findIndex((token, index) => token.text !== usual.tokens[index]?.text);
		if (parting < 0) return false;
		// The statements before the one with the error would still run.
		return !SERVER_ERROR.test(rest) || tokens.slice(parting).some(endsStatement);
	});
	const detail = 'where a string ends depends on whether a backslash escapes a quote';
	return runsOtherwise ? { ...usual, fault: { problem: 'ambiguous', detail } } : usual;
}

export function endsStatement({ type, text }: Token): boolean {
	return type === 'symbol' && text === ';';
}
