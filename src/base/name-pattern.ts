/** Whether a tool's name fits a name in a policy, where `*` stands for any text. */
export function matchesName(pattern: string, name: string): boolean {
	if (!pattern.includes('*')) return pattern === name;
	const [head, ...parts] = pattern.split('*');
	const tail = parts.pop() ?? '';
	if (!name.startsWith(head)) return false;
	let position = head.length;
	for (const part of parts) {
		const found = name.indexOf(part, position);
		if (found < 0) return false;
		position = found + part.length;
	}
	return position <= name.length - tail.length && name.endsWith(tail);
}
