// A game's variations and comments. A node stands for the position after its move.

/** @typedef {{parent?: TreeNode, move: Move, comment: string, children: TreeNode[]}} TreeNode */

/**
 * @param {TreeNode} parent
 * @param {Move} move
 * @returns {TreeNode} The child with that move, which is made if there is none.
 */
export function grow(parent, move) {
  const known = parent.children.find((child) => String(child.move) === String(move));
  return known ?? parent.children[parent.children.push({ parent, move, comment: "", children: [] }) - 1];
}

/**
 * @param {TreeRow[]} rows A parent comes before its children.
 * @returns {TreeNode} The root.
 */
export function treeOf(rows) {
  /** @type {TreeNode[]} */
  const nodes = [];
  for (const [parent, move, comment = ""] of rows)
    nodes.push(Object.assign(parent < 0 ? { move, comment, children: [] } : grow(nodes[parent], move), { comment }));
  return nodes[0];
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]} From the root through this node to the end of its line, by ply.
 */
export function lineThrough(node) {
  const line = [node];
  while (line[0].parent) line.unshift(line[0].parent);
  for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
  return line;
}

/**
 * @param {TreeNode} root
 * @returns {TreeNode[]} A parent comes before its children.
 */
export function nodesOf(root) {
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

/**
 * @param {TreeNode[]} nodes
 * @returns {TreeRow[]}
 */
export function rowsOf(nodes) {
  const indexes = new Map(nodes.map((node, index) => [node, index]));
  return nodes.map(({ parent, move, comment }) => [parent ? (indexes.get(parent) ?? 0) : -1, move, comment]);
}

/**
 * @param {Move[]} moves
 * @returns {TreeRow[]}
 */
export const rowsOfLine = (moves) => [null, ...moves].map((move, index) => [index - 1, move]);
