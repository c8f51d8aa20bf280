import type { ArithmeticExpression, Word as WordNode } from 'unbash';
import { Unparsed, type Context } from '../facts/context';
import { NUMBER, alternatives, display, isNumeric, oneOf, type Word } from '../facts/value';
import { NAME, assign, evaluated, readVariable } from '../facts/variables';

export type Expand = (node: Pick<WordNode, 'text' | 'value' | 'parts'>, context: Context) => Word;

const ASSIGNS = /^(?:[-+*/%&|^]|<<|>>)?=$|^(?:\+\+|--)$/;

/** Follows an expression for the commands that it runs and the variables that it sets. */
export function checkArithmetic(
	root: ArithmeticExpression | undefined,
	expand: Expand,
	context: Context,
): void {
	const pending = root ? [root] : [];
	for (let node = pending.pop(); node; node = pending.pop()) {
		context.spend(1);
		switch (node.type) {
			case 'ArithmeticBinary':
				if (ASSIGNS.test(node.operator)) setToNumber(node.left, context);
				pending.push(node.right, node.left);
				break;
			case 'ArithmeticUnary':
				if (ASSIGNS.test(node.operator)) setToNumber(node.operand, context);
				pending.push(node.operand);
				break;
			case 'ArithmeticTernary':
				pending.push(node.alternate, node.consequent, node.test);
				break;
			case 'ArithmeticGroup':
				pending.push(node.expression);
				break;
			case 'ArithmeticCommandExpansion': {
				const { script, text } = node;
				if (!script) throw new Unparsed('it is nested too deeply');
				const { output } = context.apart(() => context.visit(script, undefined));
				evaluated({ text, value: output }, context);
				break;
			}
			case 'ArithmeticWord': {
				const text = node.value;
				const value = node.parts ? text : text.replace(/^\$(?=[A-Za-z_])/, '');
				const name = /^\$(\d|[#?$!])$/.exec(text)?.[1];
				if (name) evaluated({ text, value: readVariable(name, context) }, context);
				else checkNumberText(expand({ text, value, parts: node.parts }, context), context);
			}
		}
	}
}

function setToNumber(target: ArithmeticExpression, context: Context): void {
	if (target.type !== 'ArithmeticWord' || !NAME.test(target.value)) {
		return context.unknown('code', 'an assignment in arithmetic');
	}
	const before = readVariable(target.value, context);
	const value = isNumeric(before) ? NUMBER : oneOf([before, NUMBER]);
	assign(target.value, { text: target.value, value }, context);
}

/** Checks a text that Bash evaluates as arithmetic: a subscript, an offset or an operand of `-eq`. */
export function checkNumberText(word: Word, context: Context): void {
	for (const value of alternatives(word.value)) {
		if (isNumeric(value)) continue;
		const text = display(value.replaceAll(NUMBER, '1'));
		if (!/^[\w\s+*/%()#[\]-]*$/.test(text)) evaluated({ ...word, value }, context);
		for (const [name] of text.matchAll(/(?<![\w#])[A-Za-z_]\w*/g)) {
			evaluated({ ...word, value: readVariable(name, context) }, context);
		}
	}
}
