const TEXT_TYPES = ['string', 'json'];
const NAMES_A_RECORD = /^(?:id|ids|key|ts|timestamp)$|[a-z](?:Ids?|IDs?|_id|Key)$|^id[A-Z]/;
const NAMES_TEXT =
	/text|body|content|message|description|caption|comment|note|subject|title|summary|value|html/i;
const NAMES_A_FIELD = /propertyName|fieldName|binaryProperty|^jsonOutput$|^inputsToIgnore$|Css$/i;
/** A parameter that may send a call somewhere, or hold code. Only the overlay can tell its role. */
const MAY_STEER =
	/^(?:to|cc|bcc)(?![a-z])|^(?:to|cc|bcc)[A-Z]|mail|recipient|receiver|attendee|invite|phone|mobile|number$|channel|room|topic|queue|target|destination|ur[li]|link|host|endpoint|path|query|sql|command|script|code$|json/i;

/**
 * Which parameters of an operation have which role, as `{ role: paths }`. `email` stands for
 * recipients that are email addresses. Undefined if some parameter's role is in doubt.
 */
function rolesOf({ shown, isShown }, effect, overlay) {
	if (overlay.opaque) return undefined;
	const fields = shown.flatMap((field) => leavesOf(field, '', isShown));
	const stated = (field) => overlay.roles?.[field.path] ?? overlay.roles?.[field.name];
	const isFree = ({ type }) => TEXT_TYPES.includes(type) || type === 'resourceLocator';
	const inDoubt = (field) => isFree(field) && MAY_STEER.test(field.name);
	if (!overlay.roles && effect !== 'read' && fields.some(inDoubt)) return undefined;

	const roles = {};
	for (const field of fields) {
		const role = stated(field) ?? (effect === 'read' ? undefined : usualRole(field));
		if (!role || role === 'none') continue;
		const path = field.type === 'resourceMapper' ? `${field.path}.value` : field.path;
		if (!(roles[role] ??= []).includes(path)) roles[role].push(path);
	}
	return roles;
}

function usualRole({ name, path, type, typeOptions }) {
	if (NAMES_A_FIELD.test(name)) return undefined;
	if (type === 'resourceMapper') return 'text';
	const isText = TEXT_TYPES.includes(type);
	if (path !== name) return isText && NAMES_TEXT.test(name) ? 'text' : undefined;
	const isPicked = type === 'resourceLocator' || typeOptions?.loadOptionsMethod;
	if (isPicked || (NAMES_A_RECORD.test(name) && (isText || type === 'number'))) return 'record';
	return isText ? 'text' : undefined;
}

/** The single parameters inside a field, each with its path. */
function leavesOf(field, prefix, isShown) {
	const path = prefix + field.name;
	const inside = (fields, start) =>
		fields.filter(isShown).flatMap((inner) => leavesOf(inner, start, isShown));
	const each = field.typeOptions?.multipleValues ? '[*]' : '';
	if (field.type === 'collection') return inside(field.options ?? [], `${path}${each}.`);
	if (field.type === 'fixedCollection') {
		return field.options.flatMap(({ name, values }) => inside(values, `${path}.${name}${each}.`));
	}
	return ['notice', 'hidden', 'callout'].includes(field.type) ? [] : [{ ...field, path }];
}

module.exports = { rolesOf };
