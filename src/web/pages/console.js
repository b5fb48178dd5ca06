// The console shows the server's status, and keeps no state of a job itself.

import { showBed } from "./bed.js";
import { showCalibration } from "./calibrate.js";
import { showCamera } from "./camera.js";
import { showDoctor } from "./doctor.js";
import { byId, whenChanged } from "./dom.js";
import { loadGames } from "./games.js";
import { showJob } from "./job.js";
import { watchStatus } from "./live.js";
import { showLog } from "./log.js";
import { showPlay } from "./play.js";
import { showQuestion } from "./question.js";
import { loadCameras, showSetup } from "./setup.js";
import { showUnfinished } from "./unfinished.js";

const SECTIONS = ["play", "setup", "calibrate", "doctor", "games"];

function currentSection() {
  return SECTIONS.find((name) => location.hash === `#${name}`) ?? "play";
}

function showSection() {
  const current = currentSection();
  for (const name of SECTIONS) {
    byId(`${name}-section`).hidden = name !== current;
    byId(`${name}-tab`).setAttribute("aria-current", name === current ? "page" : "false");
  }
  document.title = `${byId(`${current}-tab`).textContent} · plotle`;
  // The sections share one camera, one bed and one log.
  for (const slot of byId(`${current}-section`).querySelectorAll("[data-slot]")) {
    slot.append(byId(slot.getAttribute("data-slot") ?? ""));
  }
  refreshGames();
  if (current === "setup") loadCameras();
}

function refreshGames() {
  if (currentSection() === "games") loadGames();
}

/** @type {(ending: unknown) => void} */
const refreshGamesAfter = whenChanged(refreshGames);

addEventListener("hashchange", showSection);
showSection();

// The dock covers the foot of the page, and must not hide the control that has the focus.
new ResizeObserver(([{ contentRect }]) => {
  document.documentElement.style.setProperty("--dock-height", `${contentRect.height}px`);
}).observe(byId("dock"));

watchStatus((status) => {
  showJob(status);
  showPlay(status);
  showUnfinished(status);
  showCamera(status.has_camera);
  showBed(status);
  showLog(status.log);
  showSetup(status);
  showCalibration(status);
  showDoctor(status);
  showQuestion(status.question);
  refreshGamesAfter(status.ending);
});
