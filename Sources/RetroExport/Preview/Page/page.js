"use strict";
const preview = (() => {
  const [play, value, time, run, error] = ["play", "value", "time", "run", "error"].map(id => document.getElementById(id));
  const stepsPerSecond = 30;
  let cards = [], watch = null, period = 0, seconds = 0, runningValue = 0, lastTick = null;
  let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  const copyOf = id => document.getElementById(id).content.firstElementChild.cloneNode(true);
  const setText = (element, text) => { if (element.textContent !== text) element.textContent = text; };
  const nearest = (rows, wanted) => rows.reduce((a, b) => Math.abs(b.value - wanted) < Math.abs(a.value - wanted) ? b : a);
  const playsTimeline = scene => run.checked && scene.timeline.length > 0;
  const percent = fraction => `${Math.round(fraction * 100)}%`;

  function describe(setting) {
    if (Array.isArray(setting)) return setting.map(describe).join(", ") || "none";
    if (setting === null || typeof setting !== "object") return String(setting ?? "none");
    return `(${Object.entries(setting).map(([key, part]) => (key === "base" ? "" : key + " ") + describe(part)).join(", ")})`;
  }

  function setPicture(image, scene, number) {
    if (image.pictureNumber === number) return;
    image.pictureNumber = number;
    image.src = `data:image/png;base64,${scene.pictures[number]}`;
  }

  function makeLayerRow(layer) {
    const row = copyOf("layer-template");
    row.style.setProperty("--depth", layer.depth);
    row.classList.toggle("unused", !layer.isShown);
    row.querySelector(".name").textContent = layer.name ?? "";
    row.querySelector(".kind").textContent = layer.kind + (layer.isMask ? " · mask" : "");
    for (const [key, setting] of Object.entries(layer.properties)) {
      if (key === "kind" || key === "name") continue;
      const [pair, term, detail] = ["div", "dt", "dd"].map(tag => document.createElement(tag));
      term.textContent = key;
      detail.textContent = describe(setting);
      pair.append(term, detail);
      row.querySelector("dl").append(pair);
    }
    return row;
  }

  function makeCard(scene) {
    const element = copyOf("scene-template"), find = selector => element.querySelector(selector);
    find(".title").textContent = scene.title;
    find(".size").textContent = `${scene.width} × ${scene.height} px`;
    find(".layers").append(...scene.tree.layers.map(makeLayerRow));
    find(".command button").onclick = () => {
      getSelection().selectAllChildren(find("code"));
      navigator.clipboard?.writeText(find("code").textContent).catch(() => {});
    };
    return { scene, element, find };
  }

  // Not every moment is stored for every value, so the command names the frame that really shows.
  function currentFrame(scene) {
    if (playsTimeline(scene)) {
      const [start, picture, shown] = scene.timeline.findLast(frame => frame[0] <= seconds);
      return { picture, shown, options: ` --time ${start}` };
    }
    const row = nearest(scene.rows, value.value / 100);
    const phase = scene.period ? Math.round((seconds % scene.period) * 1000) / 1000 : 0;
    const [start, picture, holds] = row.frames.findLast(frame => frame[0] <= phase);
    const valueOption = scene.indeterminate ? "" : ` --value ${percent(row.value)}`;
    return { picture, shown: row.value, options: `${valueOption} --time ${holds ? phase : start}` };
  }

  function showCard({ scene, find }) {
    const { picture, shown, options } = currentFrame(scene);
    setPicture(find(".bar"), scene, picture);
    setText(find("code"), `retrobar render ${scene.command}${options} -o bar.png`);
    const view = nearest(scene.tree.views, shown);
    setText(find(".moment"), `each alone, at ${scene.indeterminate ? "" : percent(view.value) + " and "}${scene.tree.time} s`);
    view.layers.forEach((layer, index) => {
      const item = find(".layers").children[index];
      setPicture(item.querySelector("img"), scene, layer.picture);
      setText(item.querySelector(".frame"), layer.frame);
    });
  }

  // A timeline rests for a second at its end before it starts again.
  function measureTime() {
    period = Math.max(0, ...cards.map(({ scene }) => playsTimeline(scene) ? scene.timeline.at(-1)[0] + 1 : scene.period));
    time.max = Math.max(0, Math.ceil(period * stepsPerSecond - 1e-6) - 1);
    time.disabled = !period;
  }

  function show() {
    const leader = cards.find(card => playsTimeline(card.scene));
    if (leader) value.value = currentFrame(leader.scene).shown * 100;
    setText(play, isPlaying ? "Pause" : "Play");
    setText(document.getElementById("value-text"), `${value.value}%`);
    setText(document.getElementById("time-text"), `${seconds.toFixed(2)} s`);
    time.setAttribute("aria-valuetext", `${seconds.toFixed(2)} seconds`);
    cards.forEach(showCard);
  }

  function applyZoom() {
    const chosen = Number(document.querySelector("#zoom :checked").value);
    for (const { scene, find } of cards) {
      const fit = Math.min((find(".stage").clientWidth - 24) / scene.width, (innerHeight * 0.7 - 74) / scene.height);
      const zoom = chosen || (fit < 1 ? fit : Math.min(Math.floor(fit), 8));
      find(".bar").style.width = `${scene.width * zoom}px`;
      find(".bar").style.height = `${scene.height * zoom}px`;
      find(".bar").classList.toggle("shrunk", zoom < 1);
    }
  }

  function tick(now) {
    const elapsed = (now - (lastTick ?? now)) / 1000;
    lastTick = now;
    if (isPlaying) {
      seconds = period ? (seconds + elapsed) % period : 0;
      time.value = Math.floor(seconds * stepsPerSecond);
      if (run.checked) value.value = runningValue = (runningValue + 20 * elapsed) % 115;
      show();
    }
    requestAnimationFrame(tick);
  }

  function receive(data) {
    if (!cards.length && data.scenes.length) {
      value.value = data.scenes[0].value * 100;
      run.checked = data.scenes.some(scene => scene.timeline.length);
    }
    watch = data.watch ?? null;
    error.hidden = !data.error;
    error.textContent = data.error ?? "";
    const scrolled = cards.map(({ find }) => find(".stage").scrollLeft);
    cards = data.scenes.map(makeCard);
    measureTime();
    value.disabled = data.scenes.every(scene => scene.indeterminate);
    show();
    document.getElementById("scenes").replaceChildren(...cards.map(card => card.element));
    applyZoom();
    cards.forEach(({ find }, index) => { find(".stage").scrollLeft = scrolled[index] ?? 0; });
  }

  function loadScript(source) {
    return new Promise(resolve => {
      const script = document.createElement("script");
      script.onload = script.onerror = event => { script.remove(); resolve(event.type === "load"); };
      script.src = `${source}?${Date.now()}`;
      document.head.append(script);
    });
  }

  let newestStamp = null;
  async function poll() {
    const isLive = await loadScript(watch.stampScript);
    if (isLive && newestStamp !== watch.stamp) await loadScript(watch.dataScript);
    setText(document.getElementById("status"), isLive ? "watching for changes" : "no longer watching");
    setTimeout(poll, isLive ? 100 : 2000);
  }

  play.onclick = () => { isPlaying = !isPlaying; show(); };
  value.oninput = () => { run.checked = false; measureTime(); show(); };
  time.oninput = () => { isPlaying = false; seconds = time.value / stepsPerSecond; show(); };
  run.onchange = () => { runningValue = Number(value.value); isPlaying ||= run.checked; measureTime(); show(); };
  document.getElementById("backdrop").onchange = event => { document.body.dataset.backdrop = event.target.value; };
  document.getElementById("zoom").onchange = applyZoom;
  addEventListener("resize", applyZoom);

  receive(JSON.parse(document.getElementById("data").textContent));
  requestAnimationFrame(tick);
  if (watch) setTimeout(poll);
  return { receive, notice: stamp => { newestStamp = stamp; } };
})();
