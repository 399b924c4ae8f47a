const PATCH_DIRECTIVE = /^\$(?:patch$|retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/;

/** Whether a key is an instruction of a strategic merge patch, and not a field. */
export const isPatchDirective = (key: string) => PATCH_DIRECTIVE.test(key);
