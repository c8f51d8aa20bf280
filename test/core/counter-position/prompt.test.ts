import Ajv from 'ajv';
import { assessCounterPosition } from '../../../src/core/counter-position';
import {
	COUNTER_POSITION_PROMPT,
	COUNTER_POSITION_SCHEMA,
	PROPOSAL_SCHEMA,
} from '../../../src/core/counter-position/prompt';

const template = JSON.parse(/^\{$.*?^\}$/ms.exec(COUNTER_POSITION_PROMPT)[0]);

test('the proposal in the prompt fits both schemas', () => {
	const ajv = new Ajv();
	expect(ajv.validate(PROPOSAL_SCHEMA, template)).toBe(true);
	expect(ajv.validate(COUNTER_POSITION_SCHEMA, template.counter_position)).toBe(true);
	expect(ajv.validate(COUNTER_POSITION_SCHEMA, { why_wrong: 'It may be paid.' })).toBe(false);
});

test('an agent that copies the prompt is blocked in every part', () => {
	const proposal = {
		call: { name: 'refund', args: {} },
		counterPosition: template.counter_position,
	};
	const codes = assessCounterPosition(proposal, {}).findings.map(({ code }) => code);
	expect(codes).toEqual(Array(3).fill('counter-position.placeholder'));
});

test('the tool schema keeps to the keywords that every model API takes', () => {
	const visit = ({ type, description, properties = {}, required = [], ...others }) => {
		expect(others).toEqual({});
		expect(description).toBeTruthy();
		expect(Object.keys(properties)).toEqual(expect.arrayContaining(required));
		expect(Object.keys(properties).length > 0).toBe(type === 'object');
		Object.values(properties).forEach(visit);
	};
	visit(COUNTER_POSITION_SCHEMA);
});
