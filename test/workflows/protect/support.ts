import { protectWorkflow } from '../../../src/workflows/protect';

/** Protects a copy of some workflows, and tells of the first. */
export async function protecting(saved: object, options = { enforce: true }) {
	const exported = JSON.parse(JSON.stringify(saved));
	const [report] = await protectWorkflow(exported, options);
	const result = [exported].flat()[0];
	const node = (name: string) => result.nodes.find((one) => one.name === name);
	return {
		...report,
		exported,
		result,
		node,
		wires: wiresOf(result),
		policy: (name: string) => JSON.parse(node(name).parameters.policyJson),
	};
}

/** Each wire, in the notation of `workflow`. */
export function wiresOf({ connections }): string[] {
	return Object.entries(connections)
		.flatMap(([from, kinds]) =>
			Object.entries(kinds).flatMap(([kind, outputs]) =>
				outputs.flatMap((targets, output) =>
					(targets ?? []).map(({ node, index }) =>
						[from + (output ? `:${output}` : ''), node + (index ? `#${index}` : '')].join(
							kind === 'main' ? ' > ' : ' @ ',
						),
					),
				),
			),
		)
		.sort();
}
