const ITEM_ACCESS =
	/\$(?:\(|(?:json|input|binary|data|items?|node|prevNode|thisItem|from_?ai|getPairedItem|evaluateExpression|parameter|execution)\b)/i;

/** Whether an n8n expression can depend on an item or on a model, as a policy never may. */
export function readsItems(expression: string): boolean {
	return expression.startsWith('=') && ITEM_ACCESS.test(expression);
}
