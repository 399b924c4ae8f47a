import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheFolder } from "../../../../lib/util/cache-folder";
import { checkout } from "../../../../tools/checkout";
import { cacheEntry, fillOnce } from "../../../../tools/toolchain/cache";
import { useSandbox } from "../sandbox";

const sandbox = useSandbox();
const writeTool = (folder: string) => writeFile(join(folder, "tool"), "whole");

it("is under PLIMSOLL_CACHE, XDG_CACHE_HOME or the home folder, in that order", () => {
  process.env.XDG_CACHE_HOME = "/xdg";
  expect(cacheFolder()).toBe(sandbox.path("cache"));
  delete process.env.PLIMSOLL_CACHE;
  expect(cacheFolder()).toBe("/xdg/plimsoll");
  process.env.XDG_CACHE_HOME = "relative";
  expect(cacheFolder()).toBe(join(homedir(), ".cache/plimsoll"));
});

it("names an entry by its recipe", () => {
  expect(cacheEntry("tool", { version: 1 })).toBe(cacheEntry("tool", { version: 1 }));
  expect(cacheEntry("tool", { version: 1 })).not.toBe(cacheEntry("tool", { version: 2 }));
});

it("names the setting to change when it cannot be written", async () => {
  sandbox.write("cache", "a file in the way");
  await expect(fillOnce(cacheEntry("tool", 1), writeTool)).rejects.toThrow("Set PLIMSOLL_CACHE to another folder");
});

it("leaves nothing behind when filling fails", async () => {
  const failing = (folder: string) => writeTool(folder).then(() => Promise.reject(new Error("disk full")));
  await expect(fillOnce(cacheEntry("tool", 1), failing)).rejects.toThrow("disk full");
  expect(readdirSync(cacheFolder())).toEqual([]);
});

it("fills once when two runs want the same entry, and tells the one that waits", async () => {
  const fill = jest.fn((folder: string) => sleep(100).then(() => writeTool(folder)));
  const progress = jest.fn();
  await Promise.all([1, 2].map(() => fillOnce(cacheEntry("tool", 1), fill, progress)));
  expect(fill).toHaveBeenCalledTimes(1);
  expect(progress).toHaveBeenCalledWith(expect.stringContaining("waiting for another run"));
});

it.each(["SIGINT", "SIGKILL"] as const)("recovers from a run that got %s half-way", async (signal) => {
  const entry = cacheEntry("tool", 1);
  const hang = `
    require("./tools/toolchain/cache").fillOnce(process.argv[1], (folder) => {
      require("fs").writeFileSync(folder + "/half", "");
      console.log("half-way");
      return new Promise(() => setInterval(() => {}, 1000));
    });`;
  const child = spawn(process.execPath, ["-r", "ts-node/register/transpile-only", "-e", hang, entry], {
    cwd: checkout,
  });
  await once(child.stdout, "data");
  child.kill(signal);
  await once(child, "exit");

  expect(existsSync(entry)).toBe(false);
  expect(existsSync(`${entry}.lock`)).toBe(signal === "SIGKILL");
  const aMinuteAgo = new Date(Date.now() - 60_000);
  if (signal === "SIGKILL") utimesSync(`${entry}.lock`, aMinuteAgo, aMinuteAgo);

  await fillOnce(entry, writeTool);
  expect(readdirSync(cacheFolder())).toEqual([basename(entry)]);
  expect(readdirSync(entry)).toEqual(["tool"]);
  expect(readFileSync(join(entry, "tool"), "utf8")).toBe("whole");
});
