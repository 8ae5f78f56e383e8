// The addresses of a chain of takes, and of a move of a review.
import { keepReviewed } from "../state/reviews.js";

export const exploreAddress = (chain) => ["#explore", ...chain.map(encodeURIComponent)].join("/");

export const reviewAddress = (move) => (move ? `#review/${move}` : "#review");

/** `kind` is "table" or "practice". */
export function openReview(kind, game, side = 0, move = null) {
  keepReviewed({ kind, game, side, played_on: null });
  if (location.hash === reviewAddress(move)) dispatchEvent(new Event("hashchange"));
  else location.hash = reviewAddress(move);
}
