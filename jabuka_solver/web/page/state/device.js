// What the page runs on.

/** Every browser there is WebKit. An iPad says that it is a Mac, but no Mac has a touch screen. */
export const isIos =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);
