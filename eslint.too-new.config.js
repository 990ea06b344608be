// eslint-plugin-compat sees only globals. This finds the methods of elements and other objects
// that one of our browsers lacks, by names that no older interface shares.

import { createRequire } from "node:module";

import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {string} env A section of .browserslistrc. */
export function tooNewFor(env) {
  const oldest = new Map();
  for (const entry of browserslist(undefined, { env })) {
    const [name, version] = entry.replace("ios_saf", "safari_ios").split(" ");
    oldest.set(name, Math.min(oldest.get(name) ?? Infinity, parseFloat(version)));
  }
  const worksEverywhere = ({ support }) =>
    [...oldest].every(([browser, version]) =>
      [support[browser]]
        .flat()
        .some((each) => parseFloat(String(each?.version_added).replace("≤", "")) <= version),
    );

  const [old, recent] = [new Set(), new Set()];
  for (const members of [...Object.values(api), ...Object.values(javascript.builtins)]) {
    for (const [key, { __compat: facts }] of Object.entries(members)) {
      const name = key.replace("_static", "");
      if (facts && worksEverywhere(facts)) old.add(name);
      // A name of one word is too often one of our own.
      else if (facts && /^[a-z]+[A-Z][A-Za-z]*$/.test(name)) recent.add(name);
    }
  }
  const names = [...recent].filter((name) => !old.has(name));
  return {
    selector: `CallExpression > MemberExpression.callee > .property[name=/^(${names.join("|")})$/]`,
    message: `Not every browser under [${env}] in .browserslistrc has this method.`,
  };
}
