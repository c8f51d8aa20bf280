import { schemaMistake } from '../../base/json/schema';
import { jsonObject } from '../../base/schema-parts';

// Apart from the other schema parts, which n8n loads at its start: Ajv is slow to load.
export const jsonSchema = jsonObject.superRefine((schema, context) => {
	const mistake = schemaMistake(schema);
	if (mistake) context.addIssue({ code: 'custom', message: `This is no JSON Schema: ${mistake}.` });
});
