// For the benchmark. Prints a line for each theme that is named: the median and the worst milliseconds from a key
// press to its picture, and the new pictures in a second of playback.
import { Browser } from "./browser.mjs";
import { Editor } from "./editor.mjs";

/** Runs in the page. A picture counts as shown at the animation frame after it is put on the canvas. */
function watchPictures() {
  const put = CanvasRenderingContext2D.prototype.putImageData;
  const shown = new Set();
  let change = null;
  addEventListener(
    "keydown",
    event => {
      const width = document.querySelector("#picture").width;
      window.delay = new Promise(resolve => {
        change = { start: event.timeStamp, width, resolve };
      });
    },
    true,
  );
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
    put.call(this, image, ...place);
    requestAnimationFrame(time => {
      shown.add(time);
      if (change && image.width > change.width) change.resolve(performance.now() - change.start);
    });
  };
  window.rate = async seconds => {
    shown.clear();
    const start = performance.now();
    await new Promise(resolve => setTimeout(resolve, 1000 * seconds));
    return (1000 * shown.size) / (performance.now() - start);
  };
}

async function measure(theme, browser) {
  // The timeline keeps even a still theme moving.
  const timeline = [{ at: 0, value: 1, duration: 8, curve: "linear" }];
  const editor = new Editor({ "bar.json": JSON.stringify({ version: 1, theme, scale: 2, timeline }, null, 2) });
  const page = await browser.newPage();
  await editor.start();
  await editor.show(page);
  await page.click('#zoom [value="1"] + span');
  await page.run(watchPictures);
  await page.run(() => window.rate(0.5));
  const rate = await page.run(() => window.rate(3));
  // A new width is the dearest change, since no cache outlives it. The bar plays meanwhile.
  await page.focus('[name="size[0]"]');
  const delays = [];
  while (delays.length < 21) {
    await page.press("ArrowUp");
    delays.push(await page.run(() => window.delay));
  }
  delays.sort((one, other) => one - other);
  console.log(theme, delays[10], delays[20], rate);
  await page.close();
  await editor.remove();
}

async function main() {
  const browser = new Browser();
  for (const theme of process.argv.slice(2)) await measure(theme, browser);
  await browser.close();
}

main();
