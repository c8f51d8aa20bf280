import { quote } from '../../../base/text';
import { commaSeparatedValues } from '../../../catalogue/traits';
import { isChosen, slotsOf } from '../../graph/choices';
import type { ScanRule } from '../rule';

export const queryPasted: ScanRule = {
	code: 'scan.query-pasted',
	meaning:
		"The model's text is pasted into a query, where a quote in it changes the query's meaning.",
	fix: 'Write $1 in the query, and give the value in Query Parameters as a list: {{ [ VALUE ] }}.',
	*find({ asCalled: scene }) {
		for (const node of scene.graph.enabled) {
			const isPasted = scene
				.choices(node)
				.some(
					(choice) =>
						choice.role === 'sql' &&
						slotsOf(choice).some(({ chosen, sole }) => chosen && sole !== 'other') &&
						choice.parts.some((part) => typeof part === 'string' && /\w/.test(part)),
				);
			if (!isPasted) continue;
			const message = `${quote(node.name)} pastes the model's text into its query. An sql guard limits the tables and statements, but not the rows.`;
			yield { node, severity: 'medium', message };
		}
	},
};

export const queryParameters: ScanRule = {
	code: 'scan.query-parameters',
	meaning: "Query Parameters are split at commas after they are checked, the model's commas too.",
	fix: 'Give Query Parameters as one list: {{ [ FIRST, SECOND ] }}.',
	*find({ asCalled: scene }) {
		for (const node of scene.graph.enabled) {
			const text = commaSeparatedValues(node);
			if (text === undefined || /^=\s*\{\{\s*\[[^]*\][^{}]*\}\}\s*$/.test(text)) continue;
			const slots = slotsOf({ parts: scene.parts(node, text) }).filter(
				({ sole }) => sole !== 'other',
			);
			if (!isChosen({ parts: slots })) continue;
			const message = `${quote(node.name)} splits its Query Parameters at commas, so a comma in the model's text moves the values after it.`;
			yield { node, severity: 'medium', message };
		}
	},
};
