// Confetti of falling pieces, for celebrations.

const SHAPES = ["i", "j", "l", "o", "s", "t", "z"];

/** @type {(from: number, to: number) => number} */
const between = (from, to) => from + Math.random() * (to - from);

/**
 * @param {HTMLElement} over The body, for the whole window.
 * @param {number} count
 * @param {number} spell For how many milliseconds new pieces keep coming.
 */
export function dropConfetti(over, count, spell) {
  // A hidden page runs no animations, so they would all fall when it is next looked at.
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden) return;
  const cloud = over.appendChild(document.createElement("div"));
  cloud.className = "confetti";
  const height = cloud.offsetHeight;
  const longest = over === document.body ? 4000 : 1500;
  for (let number = 0; number < count; number++) {
    const piece = cloud.appendChild(document.createElement("i"));
    piece.dataset.shape = SHAPES[number % SHAPES.length];
    piece.style.left = `${between(0, 100)}%`;
    const end = `translate(${between(-8, 8)}em, ${height * 1.2}px) rotate(${between(-1.5, 1.5)}turn)`;
    piece.animate([{ transform: "none" }, { transform: end }], {
      delay: between(0, spell),
      duration: between(0.55, 1) * longest,
      easing: "cubic-bezier(0.3, 0.1, 0.8, 0.7)",
    });
  }
  setTimeout(() => cloud.remove(), spell + longest);
}

export const celebrateContest = () => dropConfetti(document.body, 60, 2000);
export const celebrateNight = () => dropConfetti(document.body, 160, 8000);
