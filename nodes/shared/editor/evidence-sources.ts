import type { INodeProperties } from 'n8n-workflow';
import { namedValues } from './collections';

export const TRUSTED_VALUES: INodeProperties = {
	...namedValues('Trusted Values', 'trustedValues', 'Value'),
	description:
		'Values that the agent cannot choose, such as the signed-in customer, to compare results with',
};

export const SESSION_KEY: INodeProperties = {
	displayName: 'Session Key',
	name: 'sessionKey',
	type: 'string',
	default: '',
	placeholder: "e.g. {{ $('Chat').item.json.sessionId }}",
	description: 'Shares stored runs between the turns of one chat',
};

export const USER_MESSAGE: INodeProperties = {
	displayName: "User's Message",
	name: 'userMessage',
	type: 'string',
	default: '',
	placeholder: "e.g. {{ $('Chat').item.json.chatInput }}",
	description: 'What the user typed, for a policy that accepts values from it',
};

/** In version 2, either of the two above is needed only where no Chat Trigger gives it. */
export function orFromChatTrigger(field: INodeProperties): INodeProperties {
	const description = `${field.description}. A Chat Trigger gives this by itself.`;
	return { ...field, description, placeholder: undefined };
}
