/** The cycles of a graph, given as a map from each node to its successors. */
export function findCycles(graph) {
  const cycles = [];
  const finished = new Set();
  function visit(node, path) {
    if (path.includes(node)) {
      cycles.push([...path.slice(path.indexOf(node)), node]);
    } else if (!finished.has(node)) {
      for (const next of new Set(graph.get(node))) visit(next, [...path, node]);
      finished.add(node);
    }
  }
  for (const node of graph.keys()) visit(node, []);
  return cycles;
}
