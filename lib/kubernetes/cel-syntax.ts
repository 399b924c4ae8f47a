import { Environment, ParseError } from "@marcbachmann/cel-js";

/**
 * What Kubernetes can parse and the CEL library may not: an optional item or entry, an object's literal, a name in
 * backticks, a leading dot, and raw strings or bytes.
 */
const BEYOND_LIBRARY = /[[{,]\s*[?,]|\w\s*\{|`|(?<![\w)\]}'"\\])\.\w|(?<![\w.'"])[br]{1,2}['"]/i;

const CERTAIN_ERRORS = /^(?:unexpected_|expected_token|unterminated_string|invalid_escape_sequence)/;

let environment: Environment | undefined;

/** Whether the API server certainly cannot parse this expression. */
export function hasSyntaxError(expression: string): boolean {
  try {
    (environment ??= new Environment({ enableOptionalTypes: true })).parse(expression);
    return false;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return CERTAIN_ERRORS.test(error.code) && !BEYOND_LIBRARY.test(expression);
  }
}
