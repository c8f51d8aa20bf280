import { choicesField, listField } from '../fields';
import { defineGuard } from '../kind';

export const personalDataGuard = defineGuard({
	kind: 'personal-data',
	label: 'Personal Data',
	description: 'Stop email addresses, phone numbers, IBANs, card and national numbers from leaving',
	accepts: 'anything',
	unitsPerCharacter: 0.5,
	fields: {
		types: choicesField(
			{ label: 'Look For', description: 'The kinds of data that stop a call' },
			[
				{ value: 'email', label: 'Email Addresses' },
				{ value: 'phone', label: 'Phone Numbers' },
				{ value: 'iban', label: 'IBANs' },
				{ value: 'card', label: 'Card Numbers' },
				{ value: 'national', label: 'National Numbers' },
			],
			['email', 'phone', 'iban', 'card', 'national'],
		),
		ignore: listField({
			label: 'Your Own Details',
			description: 'Domains, addresses, phone numbers and IBANs that may leave, as in a signature',
			placeholder: 'e.g. example.com, +49 30 901820',
		}),
		recipients: listField({
			label: 'Recipient Arguments',
			description:
				'The names of the arguments that say who gets the message. Their own addresses and numbers pass. Leave empty for the usual names, such as to and cc.',
			placeholder: 'e.g. customer_email',
		}),
	},
	load: async (rule) => (await import('./check')).loadPersonalDataCheck(rule),
});
