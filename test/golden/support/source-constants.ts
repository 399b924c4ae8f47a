import ts from "typescript";

const SEVERITIES = ["breaking", "practice", "notice"];
const HTTP_STATUS = /^(?:20[04]|40[013-589]|413|42[29]|50[234])$/;
/** Such as "--offline" or "BatchMode=yes". */
const PROGRAM_OPTION = /^(?:--?[a-z][\w=-]*|\w+=[\w/.-]+)$/i;
/** An IP address, with or without a port. */
const ADDRESS = /^(?:\d+(?:\.\d+){3}|\[::1?\])(?::\d+)?$/;
/** Options whose value is a word or a constant's name, and decides who can connect or how strong a key is. */
const SECURITY_OPTION = /^(?:host|redirect|flag|namedCurve|alg|minVersion)$/;
const TAKES_ALGORITHM = /^(?:createHash|createHmac|generateKeyPair(?:Sync)?|sign|verify)$/;
const ARITHMETIC = [ts.SyntaxKind.AsteriskToken, ts.SyntaxKind.AsteriskAsteriskToken, ts.SyntaxKind.SlashToken];
const FALLBACKS = [
  ts.SyntaxKind.QuestionQuestionToken,
  ts.SyntaxKind.QuestionQuestionEqualsToken,
  ts.SyntaxKind.BarBarToken,
];

/**
 * The values that a source file fixes, each with the nearest name: its constants, its other numbers, what it falls
 * back on, its options that are true or false, the options that it gives other programs, its addresses and algorithms,
 * and the severities that it reports. Sentences are left out.
 */
export function constantsIn(source: string): string[] {
  const file = ts.createSourceFile("source.ts", source, ts.ScriptTarget.Latest, true);
  const found: string[] = [];
  function visit(node: ts.Node): void {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node)) return;
    if (!isRecorded(node)) return ts.forEachChild(node, visit);
    const text = printed(node);
    if (/\w/.test(text)) found.push(`${nameOf(node)} ${isFallback(node) ? "??" : "="} ${text}`);
  }
  visit(file);
  return found;
}

function isRecorded(node: ts.Node): boolean {
  const { parent } = node;
  if (!parent || !isData(node) || (parent as ts.NamedDeclaration).name === node || isOnlyLayout(node)) return false;
  if (ts.isVariableDeclaration(parent) && ts.isSourceFile(parent.parent.parent.parent)) return true;
  // A change to or from a value that is left out here still adds or removes a line.
  if (node.getText() === "0") return false;
  if (isFallback(node) || isSecuritySetting(node)) return true;
  if (isBoolean(node) || node.getText() === "1") return ts.isPropertyAssignment(parent);
  if (ts.isStringLiteral(node)) return SEVERITIES.includes(node.text) || PROGRAM_OPTION.test(node.text);
  return ts.isNumericLiteral(node) ? !HTTP_STATUS.test(node.text) : ts.isBinaryExpression(node);
}

/** An index into a list, or the indentation of JSON. */
function isOnlyLayout(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBindingElement(parent)) return parent.propertyName === node;
  if (ts.isElementAccessExpression(parent)) return ts.isNumericLiteral(node);
  return (
    ts.isCallExpression(parent) && parent.expression.getText() === "JSON.stringify" && parent.arguments[2] === node
  );
}

function isSecuritySetting(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isPropertyAssignment(parent) && SECURITY_OPTION.test(parent.name.getText()))
    return !ts.isObjectLiteralExpression(node);
  if (!ts.isStringLiteral(node)) return false;
  return ADDRESS.test(node.text) || (ts.isCallExpression(parent) && TAKES_ALGORITHM.test(parent.expression.getText()));
}

/** It is written out in full, from literals and the names of other constants. */
function isData(node: ts.Node): boolean {
  if (ts.isLiteralExpression(node) || isBoolean(node)) return true;
  if (ts.isIdentifier(node)) return /^(?:[A-Z][A-Z\d_]+|Infinity)$/.test(node.text);
  if (ts.isPropertyAccessExpression(node))
    return ts.isIdentifier(node.expression) && /^[A-Z]/.test(node.expression.text) && !ts.isCallExpression(node.parent);
  if (ts.isPrefixUnaryExpression(node)) return isData(node.operand);
  if (ts.isBinaryExpression(node))
    return ARITHMETIC.includes(node.operatorToken.kind) && isData(node.left) && isData(node.right);
  if (ts.isArrayLiteralExpression(node)) return node.elements.every(isData);
  if (ts.isObjectLiteralExpression(node)) return node.properties.every(isData);
  if (ts.isPropertyAssignment(node)) return isData(node.initializer);
  if (ts.isNewExpression(node))
    return /^(?:Set|Map)$/.test(node.expression.getText()) && node.arguments?.length === 1 && isData(node.arguments[0]);
  const isWrapper = [ts.isAsExpression, ts.isSatisfiesExpression, ts.isParenthesizedExpression, ts.isSpreadElement];
  return isWrapper.some((is) => is(node)) && isData((node as ts.AsExpression).expression);
}

const isBoolean = ({ kind }: ts.Node) => kind === ts.SyntaxKind.TrueKeyword || kind === ts.SyntaxKind.FalseKeyword;

/** It follows `??`, or is the default of a parameter, a destructured key, a flag or a schema. */
function isFallback(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) return FALLBACKS.includes(parent.operatorToken.kind) && parent.right === node;
  if (ts.isParameter(parent) || ts.isBindingElement(parent)) return parent.initializer === node;
  return (
    ts.isCallExpression(parent) &&
    parent.arguments[0] === node &&
    /\.(?:default|prefault)$/.test(parent.expression.getText())
  );
}

function nameOf(node: ts.Node): string {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const { name } = outer as ts.NamedDeclaration;
    if (name && !ts.isPropertyAccessExpression(outer) && (ts.isIdentifier(name) || ts.isStringLiteral(name)))
      return name.text;
  }
  return "(top level)";
}

/** On one line, without comments or types, and with "…" for each sentence. */
function printed(node: ts.Node): string {
  if (ts.isStringLiteralLike(node)) return node.text.split(" ").length > 3 ? "…" : JSON.stringify(node.text);
  if (ts.isAsExpression(node) || ts.isSatisfiesExpression(node)) return printed(node.expression);
  if (ts.isNewExpression(node)) return printed(node.arguments[0]);
  if (ts.isArrayLiteralExpression(node)) return `[${node.elements.map(printed).join(", ")}]`;
  if (ts.isObjectLiteralExpression(node)) return `{${node.properties.map(printed).join(", ")}}`;
  if (ts.isPropertyAssignment(node)) return `${node.name.getText()}: ${printed(node.initializer)}`;
  return node.getText().replace(/\s+/g, " ");
}
