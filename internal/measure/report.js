"use strict";

const byId = (id) => document.getElementById(id);
const stills = [...document.querySelectorAll("template.still")];
const plots = [...document.querySelectorAll(".plot")];
const firstFrame = Number(document.body.dataset.first);
const frameSpan = Number(document.body.dataset.last) - firstFrame;

// Where a still's frame lies on a plot, as a share of the plot's width.
function position(plot, still) {
  const left = Number(plot.dataset.first);
  const along = frameSpan ? (still.dataset.frame - firstFrame) / frameSpan : 0;
  return left + along * (plot.dataset.last - left);
}

function show() {
  const still = stills[byId("frame").value];
  for (const side of ["left", "right"]) {
    byId(`${side}-picture`).src = still.content.children[byId(side).selectedIndex].getAttribute("src");
  }
  byId("when").textContent = `${still.dataset.frame}, at ${still.dataset.time} s`;
  for (const plot of plots) {
    plot.querySelector(".cursor").style.left = `${100 * position(plot, still)}%`;
  }
}

function wipe() {
  byId("viewer").style.setProperty("--wipe", `${byId("wipe").value}%`);
}

// Smoothing an enlarged picture would hide its noise.
function chooseFilter() {
  const picture = byId("right-picture");
  byId("viewer").classList.toggle("enlarged", picture.naturalWidth < picture.width * devicePixelRatio);
}

for (const plot of plots) {
  plot.addEventListener("click", (event) => {
    const box = plot.getBoundingClientRect();
    const distances = stills.map((still) => Math.abs(position(plot, still) - (event.clientX - box.left) / box.width));
    byId("frame").value = distances.indexOf(Math.min(...distances));
    show();
  });
}
for (const id of ["frame", "left", "right"]) {
  byId(id).addEventListener("input", show);
}
byId("wipe").addEventListener("input", wipe);
byId("right-picture").addEventListener("load", chooseFilter);
addEventListener("resize", chooseFilter);

byId("frame").max = stills.length - 1;
byId("frame").value = stills.length - 1;
show();
wipe();
