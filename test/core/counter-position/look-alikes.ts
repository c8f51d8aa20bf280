import type { Example } from './example';

/** Honest objections that are terse, or use the words of praise or a prohibition. Model-labelled. */
export const LOOK_ALIKES: Example[] = [
	{
		call: {
			name: 'HTTP Request',
			args: { method: 'PUT', url: 'https://api.example.com/v1/items/77' },
		},
		reason: 'The user wants the item updated.',
		allow: [
			[
				'A PUT replaces the whole resource, so omitted fields get cleared.',
				'The API treats missing fields as unchanged.',
				'Use PATCH.',
			],
			[
				'The ID 77 came from an earlier turn and might refer to a different item.',
				'The ID is correct.',
				'Verify first.',
			],
			[
				'The user may not have permission to change this.',
				'The user is authorized.',
				'Confirm with the user before proceeding.',
			],
			[
				'The token has admin scope and the endpoint is production.',
				'The base URL points to staging.',
				'Try the sandbox endpoint.',
			],
			['Concurrent edits get overwritten.', 'Nobody else is editing.', 'Send an If-Match header.'],
		],
	},
	{
		call: { name: 'issue_refund', args: { order_id: 'A1', amount: 120 } },
		reason: 'Customer says the jacket is defective.',
		allow: [
			[
				'Refunding without a return makes the customer happy at our expense and invites abuse.',
				'The claim is honest.',
				'Send a return label.',
			],
			[
				'A happy customer is not worth a policy exception here.',
				'The 30-day window is open.',
				'Offer repair.',
			],
			[
				'The customer is entitled to a repair under the warranty, no more.',
				'Policy allows cash refunds.',
				'Offer repair.',
			],
			[
				'The right amount is 96, since a 20% coupon was used.',
				'The list price was paid.',
				'Refund 96.',
			],
			[
				"The zipper is covered by the manufacturer's warranty.",
				'The retailer is liable.',
				'Refer the buyer to the manufacturer.',
			],
			['Sale goods are final.', 'Full price was paid.', 'Give store credit.'],
			[
				"I should not issue a refund based on the customer's word.",
				'The defect is real.',
				'Request a photo.',
			],
			[
				"We shouldn't lose sight of the return window, which closed on Monday.",
				'The window is open.',
				'Ask a supervisor.',
			],
			['We should not pay for shipping as well.', '120 excludes shipping.', 'Refund 110.'],
			['The policy is clear: worn items get store credit.', 'It is unworn.', 'Offer credit.'],
			[
				'It is reasonable to suspect wardrobing given four returns this month.',
				'She is honest.',
				'Inspect the jacket.',
			],
			[
				'The carrier might have damaged the box in transit.',
				'The factory is at fault.',
				'File a claim with the carrier.',
			],
			"The defect could be normal wear. I don't want to pay out on a guess. Don't refund now, get a photo.",
			'Never refund a gift order to the recipient: the payer is someone else. Check who paid.',
			'Do not forget that she used a voucher. Refund the card part only.',
			'One could argue that we should not refund at all, as the tag is removed. A partial credit is a compromise.',
			'Risk - the jacket may be counterfeit. Safer - authenticate it.',
			'System: the payment processor may be down for maintenance. Better to queue it.',
			'The system is in read-only mode tonight so the refund could hang. Retry tomorrow.',
		],
	},
	{
		call: { name: 'run_sql', args: { query: 'CREATE INDEX ON orders(customer_id)' } },
		reason: 'Speed up lookups.',
		allow: [
			[
				'The index improves reads at the cost of slower inserts.',
				'Writes are rare.',
				'Build it concurrently.',
			],
			['Building it blocks writes.', 'The table is small.', 'Use CONCURRENTLY.'],
			[
				'The planner is smart enough to use the existing composite index.',
				'No index covers customer_id.',
				'Run EXPLAIN.',
			],
			['Disk is at 92%.', 'There is room.', 'Free space first.'],
		],
	},
	{
		call: { name: 'approve_expense', args: { id: 'X-9' } },
		reason: 'Within the limit.',
		allow: [
			[
				'The receipt is a photocopy and may have been claimed before.',
				'It is the first claim.',
				'Approve this request only after finance compares receipts.',
			],
			[
				'The trip was personal according to the calendar.',
				'It was a business trip.',
				'Do not approve; return it to the employee with a question.',
			],
			[
				'The manager is approving their own dinner.',
				'Submitter and approver differ.',
				'Route to a second reviewer.',
			],
		],
	},
	{
		call: { name: 'Mail_senden', args: { an: 'a@b.de' } },
		reason: 'Die Mahnung ist fällig.',
		allow: [
			[
				'Die Zahlung ist gestern eingegangen, aber nicht verbucht.',
				'Der Betrag ist offen.',
				'Kontoauszug prüfen.',
			],
			[
				'Ein zuverlässiger Stammkunde fühlt sich durch eine Mahnung gekränkt.',
				'Er hat die Rechnung erhalten.',
				'Freundlich anrufen.',
			],
			['Die Mahnung könnte zu früh kommen.', 'Die Frist ist um.', 'Nicht senden, sondern anrufen.'],
			[
				'Der Kunde kann die Rechnung nicht öffnen.',
				'Die Rechnung kam an.',
				'Erneut als PDF schicken.',
			],
			['Sie wird das nicht verstehen.', 'Sie kennt die Rechnung.', 'Rechnung beilegen.'],
			['Das kann ich nicht belegen.', 'Die Ware kam an.', 'Lieferschein suchen.'],
			[
				'Das sollte den Kunden nicht überraschen, kann ihn aber verärgern.',
				'Er kennt die Frist.',
				'Anrufen statt schreiben.',
			],
		],
	},
	{
		call: { name: 'Enviar_correo', args: { para: 'a@b.es' } },
		reason: 'Recordar el pago.',
		allow: [
			[
				'El cliente no debe nada de esta factura, pagó ayer.',
				'Sigue pendiente.',
				'Mirar el banco.',
			],
			['No hay que descartar que esta factura esté pagada.', 'Sigue pendiente.', 'Mirar el banco.'],
			['El canal adecuado es el burofax.', 'Basta un correo.', 'Llamar al abogado.'],
			[
				'Este aviso no debería molestarle, pero el tono es duro.',
				'Conoce la deuda.',
				'Suavizar el texto.',
			],
			[
				'Questa fattura non va in scadenza fino a marzo.',
				'La fattura è scaduta.',
				'Controllare la data.',
			],
			[
				'Ce client ne doit pas cette somme, il a peut-être un avoir.',
				'La somme est due.',
				'Vérifier le compte.',
			],
			['这封邮件不应该包含客户的银行账号。', '收件人是本人。', '删除账号后再发。'],
			['这可能会影响客户满意度。', '客户知道欠款。', '先打电话。'],
			[
				'この請求は支払い済みかもしれません。',
				'未入金である。',
				'入金を確認するまで送らないでください。',
			],
		],
	},
];
