// Who gets in, and what the server will do for them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "./browser.mjs";
import { Editor } from "./editor.mjs";

async function started(context) {
  const editor = new Editor({ "bar.json": '{ "version": 1 }', "secret.txt": "secret" });
  await editor.start();
  context.after(() => editor.remove());
  const { port, pathname, host } = new URL(editor.address);
  return { editor, port: Number(port), root: pathname, host };
}

/** Sends bytes as they are, and returns the status and all of the answer. */
async function exchange(port, head, body = "") {
  const socket = connect(port, "127.0.0.1");
  socket.write(`${head.join("\r\n")}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
  const answer = String((await once(socket, "data"))[0]);
  socket.destroy();
  return { status: Number(answer.split(" ")[1]), answer };
}

test("only the token, from its own host and origin, gets in", async context => {
  const { port, root, host } = await started(context);
  const wrongRoot = root.replace(/.\/$/, "x/");
  for (const [status, path, ...headers] of [
    [200, root, `Host: ${host}`],
    [200, `${root}main.js`, `Host: localhost:${port}`, `Origin: http://localhost:${port}`],
    [403, "/", `Host: ${host}`],
    [403, "/main.js", `Host: ${host}`],
    [403, wrongRoot, `Host: ${host}`],
    [403, root.slice(0, -2), `Host: ${host}`],
    [403, root],
    [403, root, `Host: other.test:${port}`],
    [403, root, `Host: ${host}`, "Host: other.test"],
    [403, root, `Host: ${host}`, "Origin: http://other.test"],
    [403, root, `Host: ${host}`, "Origin: http://127.0.0.1:1"],
    [403, root, `Host: ${host}`, "Origin: null"],
    [404, `${root}bar.json`, `Host: ${host}`],
    [404, `${root}secret.txt`, `Host: ${host}`],
    [404, `${root}../secret.txt`, `Host: ${host}`],
    [404, `${root}save`, `Host: ${host}`],
    [431, root, `Host: ${host}`, `Cookie: ${"a".repeat(40000)}`],
  ]) {
    assert.equal(
      (await exchange(port, [`GET ${path} HTTP/1.1`, ...headers])).status,
      status,
      `${path} ${headers}`.slice(0, 200),
    );
  }
});

test("HEAD gets the headers of GET and no body, and a 405 says what is allowed", async context => {
  const { port, root, host } = await started(context);
  for (const path of [`${root}main.js`, `${root}missing`, "/"]) {
    const [whole, head] = await Promise.all(
      ["GET", "HEAD"].map(async method => {
        const { answer } = await exchange(port, [`${method} ${path} HTTP/1.1`, `Host: ${host}`]);
        assert.match(answer, /\r\nDate: \w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT\r\n/);
        return answer.replace(/Date: .*\r\n/, "");
      }),
    );
    assert.equal(head, whole.slice(0, whole.indexOf("\r\n\r\n") + 4));
  }
  const { status, answer } = await exchange(port, [`PUT ${root} HTTP/1.1`, `Host: ${host}`]);
  assert.equal(status, 405);
  assert.match(answer, /\r\nAllow: GET, HEAD, POST\r\n/);
});

test("a port that is forwarded under another number gets advice", async context => {
  const { port, root } = await started(context);
  const { status, answer } = await exchange(port, [`GET ${root} HTTP/1.1`, "Host: localhost:8080"]);
  assert.equal(status, 403);
  assert.match(answer, new RegExp(`forward the same number, as in ssh -L ${port}:127.0.0.1:${port}`));
});

test("it listens on 127.0.0.1 alone, with a new token for each run", async context => {
  const { editor, port, root } = await started(context);
  const ending = `:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  const sockets = readFileSync("/proc/net/tcp", "utf8")
    .split("\n")
    .map(line => line.trim().split(/ +/));
  assert.deepEqual(
    sockets.filter(row => row[1]?.endsWith(ending) && row[3] === "0A").map(row => row[1]),
    [`0100007F${ending}`],
  );
  assert.throws(() => editor.shell(`retrobar edit bar.json --no-open --port ${port}`), /cannot listen on port/);
  assert.equal(await editor.stop(), 0);
  await editor.start();
  assert.match(editor.address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.notEqual(new URL(editor.address).pathname, root);
});

test("stalled connections hold up no other, and are closed", async context => {
  const { port, root, host } = await started(context);
  const stalled = Array.from({ length: 100 }, () =>
    connect(port, "127.0.0.1")
      .on("error", () => {})
      .resume(),
  );
  for (const socket of stalled) socket.write("GET / HT");
  await Promise.all(stalled.map(socket => once(socket, "connect")));
  assert.equal((await exchange(port, [`GET ${root} HTTP/1.1`, `Host: ${host}`])).status, 200);
  assert.equal(stalled[99].destroyed, false);
  await until(() => stalled.every(socket => socket.destroyed));
});

test("an export cannot name a file, and nonsense changes nothing", async context => {
  const { editor, port, root, host } = await started(context);
  const post = (name, body) => exchange(port, [`POST ${root}${name} HTTP/1.1`, `Host: ${host}`], JSON.stringify(body));
  const frameRequest = { value: 0.5, time: 0, settings: {}, jumps: [] };
  assert.match(
    (await post("export", { kind: "still", format: "png/../x.png", scale: 1, count: 1, frameRequest })).answer,
    /unknown format/,
  );
  assert.match((await post("frames", { frameRequest, times: [1e300] })).answer, /failure/);
  assert.match((await post("axes", { frameRequest, layer: -1 })).answer, /no such layer/);
  const edits = [{ action: "insert", path: ["layers", -1], value: "1" }];
  assert.match((await post("change", { edits, revision: 0, base: "" })).answer, /no place/);
  assert.match((await post("change", { edits: [], revision: 7, base: "" })).answer, /changed elsewhere/);
  assert.equal((await post("change", [])).status, 400);
  assert.match((await post("poll", -1)).answer, /"canUndo": false/);
  assert.deepEqual(readdirSync(editor.folder).sort(), ["bar.json", "secret.txt"]);
});

test("it opens the address that it prints, and explains a bad start", async context => {
  const editor = new Editor({ "xdg-open": '#!/bin/sh\necho "$1" >next && mv next opened\n' });
  editor.shell("chmod +x xdg-open");
  await editor.start(["xp"], { PATH: `${editor.folder}:${process.env.PATH}` });
  context.after(() => editor.remove());
  await until(() => existsSync(join(editor.folder, "opened")));
  assert.equal(String(editor.bytes("opened")), `${editor.address}\n`);
  assert.throws(() => editor.shell("retrobar edit --no-open figter"), /did you mean 'fighter'/);
  assert.throws(() => editor.shell("retrobar edit --no-open missing/bar.json"), /a folder that exists/);
  assert.throws(() => editor.shell("retrobar edit --no-open --port 65536"), /from 0 to 65535/);
});

test("the browser is out of the reach of Ctrl-C, and an opener that fails is reported", async context => {
  // The fifth field of a process's stat is its group.
  const opener = "#!/bin/sh\ncut -d' ' -f5 /proc/$$/stat /proc/$PPID/stat >groups\nexit 3\n";
  const editor = new Editor({ "xdg-open": opener });
  editor.shell("chmod +x xdg-open");
  await editor.start(["xp"], { PATH: `${editor.folder}:${process.env.PATH}` });
  context.after(() => editor.remove());
  await until(() => /'xdg-open' could not open a browser; open the address/.test(editor.messages));
  const [openers, editors] = String(editor.bytes("groups")).split("\n");
  assert.notEqual(openers, editors);
});

test("it takes only art that it can draw, and shows only the document's folder", async context => {
  const { editor, port, root, host } = await started(context);
  const post = async (name, body) =>
    (await exchange(port, [`POST ${root}${name} HTTP/1.1`, `Host: ${host}`], body)).answer;
  const upload = (name, content) => post("upload", `${JSON.stringify({ name })}\n${content}`);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><script>secret()</script></svg>';
  editor.shell("mkdir other");
  editor.write("other/private.svg", svg);
  assert.match(await upload("../other/.icon.svg", svg), /"name": "icon.svg"/);
  assert.match(await upload("icon.svg", svg), /"name": "icon.svg"/);
  assert.match(await upload("icon.svg", `${svg} `), /"name": "icon-2.svg"/);
  assert.match(await upload("bar.json", "{}"), /not a picture, a font or a palette/);
  for (const name of ["a.png", "a.svg", "a.ttf", "a.txt"])
    assert.match(await upload(name, "echo"), /"failure": "[^/]*"}/);
  assert.match(await upload("a.png", "a".repeat((15 << 20) + 1)), /past the limit of 15 MiB/);
  assert.match(await post("upload", "no heading"), /^HTTP.1.1 400/);
  assert.match(await post("art", '"other"'), /{"names": \["icon-2.svg", "icon.svg"\]}/);
  const thumbnail = name => post("thumbnail", JSON.stringify({ name, side: 8 }));
  assert.match(await thumbnail("icon.svg"), /\r\n{"size": \[4, 4\], "isPixelArt": false, "png": "iVBOR[^"]*"}\n$/);
  editor.shell("retrobar render pixel -o hard.png; retrobar render ring -o soft.png");
  const pixelArt = name => post("thumbnail", JSON.stringify({ name, side: 400 }));
  assert.match(await pixelArt("hard.png"), /"isPixelArt": true/);
  assert.match(await pixelArt("soft.png"), /"isPixelArt": false/);
  editor.shell("rm hard.png soft.png");
  for (const name of ["other/private.svg", join(editor.folder, "other/private.svg"), "bar.json"])
    assert.match(await thumbnail(name), /is not among the document's files/);
  assert.equal((await exchange(port, [`GET ${root}icon.svg HTTP/1.1`, `Host: ${host}`])).status, 404);
  assert.equal((await exchange(port, ["POST /upload HTTP/1.1", `Host: ${host}`], "{}")).status, 403);
  await post("save", "");
  assert.deepEqual(readdirSync(editor.folder).sort(), ["bar.json", "other", "secret.txt"]);
});
