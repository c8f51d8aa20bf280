import type { TestCommand, TestExpression } from 'unbash';
import type { Context } from '../facts/context';
import { access } from '../facts/files';
import { INHERITED, isNumeric } from '../facts/value';
import { NAME, evaluated } from '../facts/variables';
import { checkNumberText } from './arithmetic';
import { expandWhole } from './words';

const COMPARES_NUMBERS = /^-(?:eq|ne|lt|le|gt|ge)$/;

/**
 * Follows `[[ … ]]`. A shell that lacks it sees plain commands there: `>` redirects, and what
 * follows `||`, `&&` or a line break runs.
 */
export function visitTest({ expression, pos, end }: TestCommand, context: Context): void {
	const text = context.text.slice(pos, end);
	context.facts.commands.push({ program: '[[', words: [] });
	if (/(?<!&&|\|\|)\n/.test(text)) context.unknown('code', text);
	checkTest(expression, context);
}

function checkTest(node: TestExpression, context: Context, startsCommand = false): void {
	context.spend(1);
	switch (node.type) {
		case 'TestUnary': {
			const operand = expandWhole(node.operand, context);
			if (/^-[vR]$/.test(node.operator) && !NAME.test(operand.value)) evaluated(operand, context);
			// The parser reads a lone word as `-n word`.
			if (startsCommand && node.pos === node.operand.pos) context.unknown('code', operand.text);
			return;
		}
		case 'TestBinary': {
			const [left, right] = [expandWhole(node.left, context), expandWhole(node.right, context)];
			if (COMPARES_NUMBERS.test(node.operator)) {
				for (const side of [left, right]) checkNumberText(side, context);
			}
			if (node.operator === '>') access(right, 'write', false, context);
			if (node.operator === '<') access(right, 'read', false, context);
			const isInert = left.value === INHERITED || isNumeric(left.value);
			if (startsCommand && !isInert) context.unknown('code', left.text);
			if (node.operator === '=~' && /^[^(]*[|;&<>]/.test(right.text)) {
				context.unknown('code', right.text);
			}
			return;
		}
		case 'TestLogical':
			return node.operands.forEach((one, index) =>
				checkTest(one, context, startsCommand || index > 0),
			);
		case 'TestNot':
			return checkTest(node.operand, context, startsCommand);
		case 'TestGroup':
			return checkTest(node.expression, context, startsCommand);
	}
}
