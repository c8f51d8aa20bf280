/** Whatever draws nothing, passes for a space or turns text round. Tab, line feed and space stay. */
const UNSEEN = String.raw`(?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\ufffc]`;

/** The scripts whose spelling needs the zero-width joiner and non-joiner. */
const JOINING = 'Arab Syrc Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr'
	.split(' ')
	.map((script) => String.raw`\p{scx=${script}}`)
	.join('');

/** Where such characters are part of ordinary writing. Each allows one, so none can carry a message. */
const ORDINARY = [
	String.raw`\r\n`,
	String.raw`(?=\p{Emoji}[^\0-\x7f])\p{RGI_Emoji}`,
	String.raw`\p{Extended_Pictographic}[\ufe0e\ufe0f]`,
	String.raw`[[${JOINING}]&&[\p{L}\p{M}\p{N}]][\u200c\u200d]`,
];

const PATTERN = new RegExp(`${ORDINARY.join('|')}|(${UNSEEN})`, 'gv');

/** Splits text at each character that a reader would miss. Those have the odd positions. */
export function splitAtUnseen(text: string): string[] {
	const parts: string[] = [];
	let from = 0;
	for (const { 1: unseen, index } of text.matchAll(PATTERN)) {
		if (unseen === undefined) continue;
		parts.push(text.slice(from, index), unseen);
		from = index + unseen.length;
	}
	return [...parts, text.slice(from)];
}
