/** "1 call", "1,200 calls". */
export function counted(count: number, noun: string): string {
	return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "1,200". */
export function grouped(count: number): string {
	return count.toLocaleString('en-US');
}
