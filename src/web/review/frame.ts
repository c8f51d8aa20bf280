import { hash } from 'node:crypto';
import { Markup, markup } from '../html';
import { STYLE } from './style';

const POLICY = [
	"default-src 'none'",
	`style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`,
	"form-action 'self'",
	"base-uri 'none'",
	"frame-ancestors 'none'",
];

/** The page shares its origin with n8n's editor, and its address is a secret. */
export const PAGE_HEADERS = {
	'Content-Type': 'text/html; charset=utf-8',
	'Content-Security-Policy': POLICY.join('; '),
	'Referrer-Policy': 'no-referrer',
	'Cache-Control': 'no-store',
	'X-Content-Type-Options': 'nosniff',
	'X-Robots-Tag': 'noindex',
};

/** A chat's link preview shows the title, so that must say nothing about a call. */
export function page(title: string, content: Markup): string {
	return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main><h1>${title}</h1>${content}</main></body>
</html>`.text;
}

export function noticePage(title: string, text: string): string {
	return page(title, markup`<p>${text}</p>`);
}
