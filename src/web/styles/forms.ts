/** Fields have type of 16 px, since a phone zooms in on a smaller one. */
export const FORMS = `
fieldset { min-width: 0; margin: 0.625rem 0 0; padding: 0; border: 0; }
legend { margin-bottom: 0.375rem; padding: 0; }
label { display: block; margin-top: 0.75rem; font-size: 0.875rem; }
textarea, select, [type='text'], [type='search'] { display: block; width: 100%; min-height: 2.5rem;
	margin-top: 0.25rem; padding: 0.4375rem 0.625rem; border: 1px solid var(--edge); border-radius: 0.375rem;
	background: var(--card); color: var(--text); font: inherit; font-size: 1rem; }
::placeholder { color: var(--quiet); }
textarea.source { font: 1rem/1.4 ui-monospace, 'DejaVu Sans Mono', monospace; }
button { min-height: 2.5rem; padding: 0 1.25rem; border: 0; border-radius: 0.375rem; background: var(--tone);
	color: var(--card); font: inherit; font-weight: 600; cursor: pointer; }
button:hover { filter: brightness(1.12); }
[aria-busy] button { opacity: 0.6; cursor: progress; }
.choices { display: flex; flex-wrap: wrap; gap: 0.375rem; }
.choice { display: flex; flex: 1 1 auto; gap: 0.3125rem; align-items: center; justify-content: center;
	min-height: 2.75rem; max-width: 11rem; margin: 0; padding: 0 0.3125rem; border: 1px solid var(--edge);
	border-radius: 0.375rem; white-space: nowrap; cursor: pointer; }
.choice:hover { background: var(--hover); }
.choice:has(:checked) { border-color: var(--tone); background: var(--tint); color: var(--tone); }
.choice input { flex: none; margin: 0; accent-color: var(--tone); }
fieldset:not(:has([value='edit']:checked)) .editor { display: none; }
.call summary, .filters summary { width: fit-content; margin-top: 0.375rem; padding: 0.25rem 0; color: var(--quiet); font-size: 0.875rem; }
.send { position: sticky; bottom: 0; padding: 0.625rem 0; background: var(--page); }
.send button { width: 100%; min-height: 2.75rem; }
@media (min-width: 48rem) { .send button { width: auto; min-width: 14rem; } }
`;
