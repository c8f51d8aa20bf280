import type { INodeProperties } from 'n8n-workflow';
import { guardKind } from '../../../src/core/guards/registry';
import { QUESTIONS, type EditorQuestion } from '../../../src/workflows/fields/questions';
import { fieldProperty, ON_FAIL } from './guards';

const STATEMENTS: INodeProperties = {
	...fieldProperty('allowStatements', guardKind('sql').fields.allow),
	displayName: 'What a Query May Do',
	displayOptions: { hide: { allowTables: [''] } },
};

function ask({ name, label, placeholder, description, kind }: EditorQuestion): INodeProperties[] {
	const question: INodeProperties = {
		displayName: label,
		name,
		type: 'string',
		default: '',
		placeholder,
		description: `${description}. Separate several with commas.`,
	};
	return kind === 'sql' ? [question, STATEMENTS] : [question];
}

/** The first fields of version 2. A question that is left empty sets no rule. */
export const QUESTION_FIELDS: INodeProperties[] = [
	...QUESTIONS.flatMap(ask),
	{
		...ON_FAIL,
		displayName: 'If a Call Goes Beyond These Answers',
		name: 'otherwise',
		description: 'A question that is left empty sets no limit',
	},
];
