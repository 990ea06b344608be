/**
 * Expands the server's frames, a whole one and then only changes, into whole frames.
 * @param {Frame[]} changes
 */
export function unfold(changes) {
  let whole = changes[0];
  return changes.map((change) => (whole = { ...whole, ...change }));
}
