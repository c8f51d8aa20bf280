import { isObject, type JsonObject } from '../../base/json/value';
import type { Doubt } from '../../core/action';
import { parameterAt } from '../authored';
import { reasons } from '../reasons';
import { rolePicker } from '../roles';
import type { ParameterReader, ReadNode } from './reader';

export function mailReader(node: ReadNode): ParameterReader {
	const { type, version, saved, operation } = node;
	if (type === 'emailSend') {
		return { read: (parameters) => (version < 2 ? { doubts: loadedBodies(parameters) } : {}) };
	}
	const recipientsIn = rolePicker(
		{ effect: 'write', roles: { email: operation.roles?.email } },
		saved,
	);
	return {
		read(parameters) {
			const doubts: Doubt[] = recipientsIn(parameters)
				.filter(({ fixed, value }) => !fixed && typeof value === 'string' && splitsWrongly(value))
				.map(({ path }) => reasons.finding('action.recipients-changed', SPLIT, { path }));
			// Version 1 of Gmail is told whom it replies to.
			if (parameters.operation === 'reply' && !parameters.toList) doubts.push(unseen(REPLY));
			if (parameters.resource === 'draft' && operation.verb === 'send' && !parameters.to) {
				doubts.push(unseen('A draft goes to the recipients that it was saved with'));
			}
			return { doubts };
		},
	};
}

const SPLIT =
	'The node splits recipients at every comma and nowhere else, so it would misread a semicolon, a line break, or a comma in a name.';

const REPLY = 'A reply goes to the people of the message that it answers';

function unseen(cause: string): Doubt {
	const message = `${cause}, so the email guard cannot check them. Name the recipients in the node.`;
	return { ...reasons.finding('action.recipients-unseen', message), about: 'recipient' };
}

/** Google Drive can share with a whole domain or with anyone, and then names no address. */
export function shareReader(): ParameterReader {
	return {
		read(parameters) {
			const type = parameterAt(parameters, 'permissionsUi.permissionsValues.type');
			const isOpen = type === 'anyone' || type === 'domain';
			return isOpen ? { doubts: [unseen('The file is shared with people who are not named')] } : {};
		},
	};
}

function splitsWrongly(recipients: string): boolean {
	const isCut = (part: string) =>
		part.split('"').length % 2 === 0 || part.split('(').length !== part.split(')').length;
	return recipients.split(',').some((part) => /[;\r\n]/.test(part.trim()) || isCut(part));
}

/** Version 1 hands a body to its mail library as it is, which loads `{ path }` and `{ href }`. */
function loadedBodies(parameters: JsonObject): Doubt[] {
	const message = 'The body is an object, so the node would send the file or page that it names.';
	return ['text', 'html']
		.filter((path) => isObject(parameters[path]))
		.map((path) => reasons.finding('action.loads-content', message, { path }));
}
