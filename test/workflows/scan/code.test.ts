import { findings, mail, stock, workflow } from '../build';

const GIVEN = "$('Hook').first().json";
const PARSED = 'JSON.parse($json.output)';

async function choosesRecipient(jsCode: string) {
	const given = { Code: stock('code', { jsCode }), Mail: mail('={{ $json.to }}') };
	const [{ message }] = await findings(workflow('Hook > Agent > Code > Mail', given));
	return message.includes('chooses the recipient');
}

test.each([
	`return [{ json: { ...${PARSED}, to: ${GIVEN}.email } }]`,
	`const form = ${GIVEN}; const to = form.email.trim() || 'team@example.com'; return { json: { to } }`,
	`const out = []; for (const one of ${PARSED}) out.push({ json: { one, to: 'team@example.com' } }); return out`,
	`return $input.all().map((one) => ({ json: { text: one.json.output, to: ${GIVEN}.email } }))`,
])("a recipient is not the model's after %s", async (jsCode) => {
	expect(await choosesRecipient(jsCode)).toBe(false);
});

test.each([
	`return [{ json: { to: ${GIVEN}.email, ...${PARSED} } }]`,
	`return [{ json: { to: ${GIVEN}.email, [$json.output]: 1 } }]`,
	`const answer = ${PARSED}; return [{ json: { to: answer.to ?? ${GIVEN}.email } }]`,
	`try { return [{ json: ${PARSED} }] } catch { return [{ json: { to: '' } }] }`,
	`try { return ${PARSED} } catch { return [{ json: { to: '' } }] }`,
	`let to = ${GIVEN}.email; if ($json.output) to = $json.output; return [{ json: { to } }]`,
	`const to = []; to.push($json.output); return [{ json: { to } }]`,
	`const item = { json: { to: '' } }; item.json.to = $json.output; return item`,
	`const to = ''; return ${PARSED}.map((to) => ({ json: { to } }))`,
	`const { to } = ${PARSED}; return [{ json: { to } }]`,
	`return [{ json: { to: $input.item.json.output } }]`,
	'return [{ json: { to: ',
])("a recipient may be the model's after %s", async (jsCode) => {
	expect(await choosesRecipient(jsCode)).toBe(true);
});
