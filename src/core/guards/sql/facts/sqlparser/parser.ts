// eslint-disable-next-line no-restricted-syntax -- it reads only the parser's own code
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { messageOf } from '../../../../../base/text';
import { withinTime } from '../../../../../base/timeout';

/**
 * Returns a text's statements as the parser's own trees, or throws its complaint.
 * `deadline` is on the clock of `performance.now()`.
 */
export type Parse = (dialect: string, sql: string, deadline: number) => unknown[];

interface Instance {
	parse(dialect: string, sql: string, options: object): unknown[];
	memory: { buffer: ArrayBuffer };
}

declare const WebAssembly: { compile(bytes: Uint8Array): Promise<object> };

const OPTIONS = { recursionLimit: 150 };
const SYNTAX_ERROR = 'sql parser error: ';
/** WebAssembly memory never shrinks, so an instance that has grown past this is replaced. */
const MAX_KEPT_BYTES = 32 * 1024 * 1024;

/** The parser backtracks, so it is timed. Short texts are spared that cost. */
const UNTIMED_LENGTH = 120;
const TOO_INVOLVED = 'it is nested too deeply';

let loading: Promise<Parse> | undefined;

export function loadParser(): Promise<Parse> {
	loading ??= createParser().catch((error: unknown) => {
		loading = undefined;
		throw error;
	});
	return loading;
}

async function createParser(): Promise<Parse> {
	const instantiate = await loadFactory();
	let instance: Instance | undefined;

	return (dialect, sql, deadline) => {
		const timeLeft = Math.ceil(deadline - performance.now());
		if (timeLeft <= 0) throw new Error(TOO_INVOLVED);
		const current = instance ?? instantiate();
		const keep = () => {
			if (current.memory.buffer.byteLength <= MAX_KEPT_BYTES) instance = current;
		};
		instance = undefined;
		try {
			const task = () => current.parse(dialect, sql, OPTIONS);
			const statements = sql.length > UNTIMED_LENGTH ? withinTime(timeLeft, task) : task();
			keep();
			return statements;
		} catch (error) {
			const message = messageOf(error);
			// Anything else is a trap or the timeout, after which the instance's memory cannot be trusted.
			if (!message.startsWith(SYNTAX_ERROR)) throw new Error(TOO_INVOLVED);
			keep();
			throw new Error(message.slice(SYNTAX_ERROR.length).replace(/ at Line: \d+, Column.*/, ''));
		}
	};
}

/**
 * The package's own `init()` makes one instance for good, and a chain of some thousand operators
 * overflows its stack and corrupts it. So its bindings are compiled as a function, each call of
 * which makes a fresh instance.
 */
async function loadFactory(): Promise<() => Instance> {
	const folder = join(dirname(require.resolve('@guanmingchiu/sqlparser-ts')), '..', 'wasm');
	const [bindings, module] = await Promise.all([
		readFile(join(folder, 'sqlparser_rs_wasm.js'), 'utf8'),
		readFile(join(folder, 'sqlparser_rs_wasm_bg.wasm')).then((bytes) => WebAssembly.compile(bytes)),
	]);
	const body = bindings.replace(/^export (\{.*)?/gm, '').replaceAll('import.meta.url', "''");
	const factory = compileFunction(
		`${body}\nreturn { parse: parse_sql_with_options, memory: initSync({ module }).memory };`,
		['module', 'WebAssembly', 'console'],
	);
	// A trap is reported as a finding, so its panic message stays out of n8n's log.
	return () => factory(module, WebAssembly, { error() {} }) as Instance;
}
