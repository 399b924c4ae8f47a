import { relative } from "node:path";
import { betweenSiblings, pathBetween, readImportGraph, resolveImport } from "./import-graph.mjs";

/**
 * An ESLint rule against import cycles between folders or files, at any depth. import-x/no-cycle is not enough, because
 * two folders can import each other without any cycle between their files.
 */
export function noCycle(root, folders) {
  let graph;
  return {
    meta: {
      type: "problem",
      messages: {
        cycle: "This import makes a cycle: {{cycle}}. Move what both sides need to a file that both import.",
      },
    },
    create(context) {
      const file = relative(root, context.filename);
      function check({ source }) {
        const target = typeof source?.value === "string" && resolveImport(root, file, source.value);
        if (!target) return;
        const [from, to] = betweenSiblings(file, target);
        const back = pathBetween((graph ??= readImportGraph(root, folders)), to, from);
        if (back) context.report({ node: source, messageId: "cycle", data: { cycle: [from, ...back].join(" → ") } });
      }
      return {
        ImportDeclaration: check,
        ImportExpression: check,
        TSImportType: check,
        ExportAllDeclaration: check,
        ExportNamedDeclaration: check,
      };
    },
  };
}
