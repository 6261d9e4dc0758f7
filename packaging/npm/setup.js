#!/usr/bin/env node
// Runs this platform's binary. Before a command that registers the hook, it copies that binary to
// ~/.local/bin, where the hook is looked for: npx's own copy does not last, and no hook starts Node.
"use strict";

const {spawnSync} = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const {name, version} = require("./package.json");
const isWindows = process.platform === "win32";
const program = isWindows ? "harness.exe" : "harness";

function packagedBinary() {
  const target = `${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}-${target}/bin/${program}`);
  } catch {
    throw new Error(`${name}-${target} is not installed. There is no binary for ${target}, ` +
                    "or npm was told to leave optional packages out");
  }
}

function isNewerThanOurs(installed) {
  const said = spawnSync(installed, ["--version"], {encoding: "utf8"});
  const found = /^harness (\d+\.\d+\.\d+)\s*$/.exec(said.stdout ?? "");
  if (!found) {
    throw new Error(`${installed} is some other program; move it aside, and run this again`);
  }
  return found[1].localeCompare(version, "en", {numeric: true}) > 0;
}

// A hook that starts meanwhile never finds half of one.
function replace(installed, binary) {
  const draft = `${installed}.${process.pid}.tmp`;
  try {
    fs.copyFileSync(binary, draft);
    fs.chmodSync(draft, 0o755);
    if (isWindows && fs.existsSync(installed)) {  // a running program can only be moved aside
      fs.renameSync(installed, `${installed}.old`);
    }
    fs.renameSync(draft, installed);
  } finally {
    fs.rmSync(draft, {force: true});
  }
}

function install(binary) {
  const folder = path.join(os.homedir(), ".local", "bin");
  const installed = path.join(folder, program);
  fs.mkdirSync(folder, {recursive: true});
  if (fs.existsSync(installed) && isNewerThanOurs(installed)) {
    console.error(`Kept ${installed}, which is newer than ${version}`);
    return installed;
  }
  replace(installed, binary);
  for (const alias of isWindows ? [] : ["harness-check", "harness-view"]) {
    if (!fs.lstatSync(path.join(folder, alias), {throwIfNoEntry: false})) {
      fs.symlinkSync(program, path.join(folder, alias));
    }
  }
  const isOnPath = (process.env.PATH ?? "").split(path.delimiter).includes(folder);
  console.error(`Installed ${installed}${isOnPath ? "" : `; add ${folder} to your PATH`}`);
  return installed;
}

function main(words) {
  const registers = ["install", "port", "scaffold"].includes(words[0]) &&
      !words.some((word) => ["--dry-run", "--managed", "--help", "-h"].includes(word));
  const binary = registers ? install(packagedBinary()) : packagedBinary();
  const ran = spawnSync(binary, words, {stdio: "inherit"});
  if (ran.error) {
    throw ran.error;
  }
  return ran.status ?? 2;
}

try {
  process.exitCode = main(process.argv.slice(2));
} catch (error) {
  console.error(`harness: ${error.message}`);
  process.exitCode = 2;
}
