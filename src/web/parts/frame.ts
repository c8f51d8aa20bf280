import { hash } from 'node:crypto';
import { Markup, markup } from '../html';
import { STYLE } from '../styles';

/**
 * The only script, and every page works without it. A browser shows the answer to the last tap,
 * which for a spent review link is n8n's raw error, so a form that is on its way is not sent again.
 */
const SCRIPT = `
addEventListener('submit', (event) => {
	const form = event.target;
	if (form.method !== 'post') return;
	if (form.hasAttribute('aria-busy')) return event.preventDefault();
	form.setAttribute('aria-busy', 'true');
	const free = () => form.removeAttribute('aria-busy');
	addEventListener('pageshow', free);
	setTimeout(free, 30000);
});`;

const sourceOf = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;

const FILE_POLICY = `default-src 'none'; style-src ${sourceOf(STYLE)}; base-uri 'none'`;
const SERVED_POLICY = `${FILE_POLICY}; script-src ${sourceOf(SCRIPT)}; form-action 'self'; frame-ancestors 'none'`;

/** Whether a Content-Security-Policy is that of these pages. A proxy may have added to it. */
export function isOurPolicy(header: string | null): boolean {
	return header?.includes(sourceOf(SCRIPT)) === true;
}

/** The pages share their origin with n8n's editor, and a review's address is a secret. */
export const PAGE_HEADERS = {
	'Content-Type': 'text/html; charset=utf-8',
	'Content-Security-Policy': SERVED_POLICY,
	'Referrer-Policy': 'no-referrer',
	'Cache-Control': 'no-store',
	'X-Content-Type-Options': 'nosniff',
	'X-Robots-Tag': 'noindex',
};

/** All that comes before the body. A file has no headers, so it carries its own policy. */
export function documentHead(title: string, delivery: 'served' | 'file' = 'served'): Markup {
	return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${delivery === 'file' ? markup`<meta http-equiv="Content-Security-Policy" content="${FILE_POLICY}">` : markup`<script>${new Markup(SCRIPT)}</script>`}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>`;
}

export function icon(path: string): Markup {
	return markup`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
}

export const BRAND = markup`<p class="brand">${icon('M12 2 4 5v6.5c0 4.8 3.2 8.6 8 10.5 4.8-1.9 8-5.7 8-10.5V5zM8.5 12l2.5 2.5 4.5-5')}Agent Gates</p>`;

/** A chat's link preview shows the title, so that must say nothing about a call. */
export function page(title: string, content: Markup): string {
	return markup`${documentHead(title)}
<body><main class="narrow">${BRAND}<h1>${title}</h1>${content}</main></body>
</html>`.text;
}
