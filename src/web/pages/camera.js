// The camera's picture. The next is asked for only when the last is on screen, so none piles up.

import { byId, setText } from "./dom.js";
import { LastingSocket } from "./socket.js";
import { sentence } from "./text.js";

const REST_AFTER_PROBLEM_MS = 1000;

const canvas = byId("camera", HTMLCanvasElement);

/** @type {LastingSocket | undefined} */
let socket;
let isInView = false;
let isAwaited = false;

/** @param {boolean} hasCamera */
export function showCamera(hasCamera) {
  byId("camera-card").hidden = !hasCamera;
  if (!hasCamera) return;
  socket ??= new LastingSocket("/api/camera", {
    onOpen: askAgain,
    onMessage: (data) => (typeof data === "string" ? showCaption(data) : showPicture(data)),
    onLost: () => canvas.classList.add("stale"),
  });
}

function ask() {
  if (isAwaited || !isInView || document.hidden || !socket?.isOpen) return;
  isAwaited = true;
  socket.send("next");
}

function askAgain() {
  isAwaited = false;
  ask();
}

/** @param {string} json */
function showCaption(json) {
  /** @type {{caption: string | null, problem: string | null}} */
  const { caption, problem } = JSON.parse(json);
  setText(byId("camera-caption"), sentence(problem ?? caption ?? ""));
  canvas.classList.toggle("stale", Boolean(problem));
  if (problem) setTimeout(askAgain, REST_AFTER_PROBLEM_MS);
}

/** @param {Blob} jpeg */
async function showPicture(jpeg) {
  try {
    const picture = await createImageBitmap(jpeg);
    canvas.width = picture.width;
    canvas.height = picture.height;
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    picture.close();
  } finally {
    requestAnimationFrame(askAgain);
  }
}

new IntersectionObserver((entries) => {
  isInView = entries.at(-1)?.isIntersecting ?? false;
  ask();
}).observe(canvas);
document.addEventListener("visibilitychange", ask);
