import type { INodeProperties } from 'n8n-workflow';

/** The fields of a node that has several versions, given a whole panel for each, from version 1 on. */
export function byVersion(...versions: INodeProperties[][]): INodeProperties[] {
	return versions.flatMap((fields, index) => fields.map((field) => onlyIn(index + 1, field)));
}

function onlyIn(version: number, field: INodeProperties): INodeProperties {
	const { show, hide } = field.displayOptions ?? {};
	const displayOptions = { show: { '@version': [version], ...show }, ...(hide && { hide }) };
	return { ...field, displayOptions };
}
