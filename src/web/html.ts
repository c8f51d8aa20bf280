/** Markup that is safe to put into a page as it is. */
export class Markup {
	constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const SPECIAL = /[&<>"\p{Bidi_Control}]|[^\P{Cc}\t\r\n]/gu;

/** A template whose values stay text. Characters that would hide or reverse text are spelled out. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
	return new Markup(literals.map((literal, index) => literal + render(parts[index])).join(''));
}

function render(part: Part): string {
	if (part instanceof Markup) return part.text;
	if (Array.isArray(part)) return part.map(render).join('');
	if (part === undefined || part === false) return '';
	return String(part).replace(SPECIAL, (character) => {
		return ENTITIES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
	});
}
