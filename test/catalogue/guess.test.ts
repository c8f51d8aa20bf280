import { guessAction } from '../../src/catalogue';

it.each([
	['get_order', 'read get order'],
	['orderLookup', 'read get order'],
	['query_orders', 'read get order'],
	['Consultar_pedido', 'read get pedido'],
	['get_refund_status', 'read get status'],
	['Date_Time', 'read get time'],
	['send_email', 'write send email'],
	['Create_an_event_in_Google_Calendar', 'write create event'],
	['process_refund', 'write refund undefined'],
	['refund_order', 'write refund order'],
	['check_and_book', 'write book undefined'],
	['find_or_create_contact', 'write create contact'],
	['mark_as_read', 'write mark undefined'],
	['Create_a_draft_in_Gmail', 'write draft undefined'],
	['Email_Draft', 'write draft email'],
	['send_draft', 'write send draft'],
	['Create_or_update_a_contact_in_HubSpot', 'write upsert contact'],
	['Create_message_in_Microsoft_Teams', 'write send message'],
	['remove_label', 'write remove label'],
	['email_delete', 'destructive delete email'],
	['list_delete', 'destructive delete undefined'],
	['Termin_löschen', 'destructive delete termin'],
])('guesses that %s is: %s', (name, expected) => {
	const { effect, verb, object, basis } = guessAction(name, {});
	expect([`${effect} ${verb} ${object}`, basis]).toEqual([expected, 'name']);
});

it.each(['Gmail', 'order_status', 'check_out', 'HTTP_Request', '', '注文'])(
	'takes %j for a write that nothing tells',
	(name) => {
		expect(guessAction(name, {})).toEqual({ effect: 'write', basis: 'none' });
	},
);

it.each([
	['execute_query', { Query: 'SELECT 1' }, 'read'],
	['query_db', { sql: 'SELECT 1; DELETE FROM users' }, 'destructive'],
	['Shell', { command: 'ls -l | wc' }, 'read'],
	['HTTP_Request', { method: 'delete' }, 'destructive'],
	['fetch_url', { method: 'POST' }, 'write'],
])('reads from the arguments that %s with %j is a %s', (name, args, effect) => {
	expect(guessAction(name, args)).toMatchObject({ effect, basis: 'arguments' });
});

it('never lets an argument soften what the name says', () => {
	expect(guessAction('delete_user', { method: 'GET' })).toMatchObject({
		effect: 'destructive',
		basis: 'name',
	});
});

it('knows a sub-agent, and the rows of a table, by the names that n8n gives them', () => {
	expect(guessAction('AI_Agent_Tool', {}).object).toBe('agent');
	expect(guessAction('Append_row_in_sheet_in_Google_Sheets', {}).result?.holdsData).toBe(true);
	expect(guessAction('append_row', {}).result).toBeUndefined();
});
