// `retrobar edit` in a folder of its own. The tool is named by the variable RETROBAR.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { until } from "./browser.mjs";

const tool = process.env.RETROBAR;

export class Editor {
  constructor(files = {}) {
    this.folder = mkdtempSync(join(tmpdir(), "retrobar-editor-"));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  async start(words = ["bar.json", "--no-open"], variables = {}) {
    const options = { cwd: this.folder, env: { ...process.env, ...variables }, stdio: ["ignore", "pipe", "pipe"] };
    this.process = spawn(tool, ["edit", ...words], options);
    this.messages = "";
    this.process.stderr.on("data", text => (this.messages += text));
    this.exit = once(this.process, "exit");
    const failure = this.exit.then(() => [null]);
    [this.address] = await Promise.race([once(createInterface(this.process.stdout), "line"), failure]);
    if (!this.address) throw new Error("the editor did not start");
  }

  /** Returns the exit status. */
  async stop(signal = "SIGINT") {
    this.process.kill(signal);
    return (await this.exit)[0];
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** Loads the page, or loads it again, and waits for its first picture. */
  async show(page) {
    await page.run(() => document.body.classList.remove("ready"));
    await page.call("Page.navigate", { url: this.address });
    await page.waitFor("body.ready:not(.busy)");
    await until(() => page.run(() => document.querySelector("#sliders input, #problems .error") !== null));
    await page.rest();
  }

  /** Saves as editors do, by renaming. */
  write(name, content) {
    writeFileSync(join(this.folder, "draft"), content);
    renameSync(join(this.folder, "draft"), join(this.folder, name));
  }

  bytes(name = "bar.json") {
    return readFileSync(join(this.folder, name));
  }

  /** Runs a shell command, in which `retrobar` is the tool under test, and returns its output. */
  shell(command) {
    const env = { ...process.env, PATH: `${dirname(tool)}:${process.env.PATH}` };
    return execFileSync("sh", ["-ec", command], { cwd: this.folder, env, stdio: ["ignore", "pipe", "pipe"] });
  }
}
