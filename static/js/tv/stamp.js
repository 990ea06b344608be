import { one } from "../browser/dom.js";

/**
 * A copy of the element inside a `<template>`.
 * @param {string} selector
 */
export function stamp(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (one(selector));
  return /** @type {HTMLElement} */ (one("*", content).cloneNode(true));
}
