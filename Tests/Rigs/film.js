// Goes before the manual's game. It runs the game's timer, and posts the canvas after each frame.
const FRAME_COUNT = 100;
const post = (name, body) => fetch(name, { method: "POST", body });

addEventListener("error", (event) => post("errors.txt", event.message));
addEventListener("unhandledrejection", (event) => post("errors.txt", String(event.reason)));

window.setInterval = async (drawFrame) => {
  for (let frame = 0; frame < FRAME_COUNT; frame++) {
    // As if someone dragged the window's edge out and back.
    window.innerWidth = Math.round(550 - 70 * Math.cos((2 * Math.PI * frame) / FRAME_COUNT));
    drawFrame();
    const picture = await fetch(document.querySelector("canvas").toDataURL());
    await post(`frame-${String(frame).padStart(3, "0")}.png`, await picture.blob());
  }
  post("errors.txt", "");
};
