/**
 * The server sends a run of frames as the first, and then only what changes.
 * @param {Frame[]} changes
 */
export function unfold(changes) {
  let whole = changes[0];
  return changes.map((change) => (whole = { ...whole, ...change }));
}
