// The worker: it starts Pyodide, and passes the page's messages to widgets/site/inside.py.

import type { Release } from "../messages";
import type { News } from "./news";
import { folderOf, type Pyodide } from "./pyodide";
import { Storage } from "./storage";

interface Inside {
  start(
    send: (text: string) => void,
    gate: (work: () => boolean) => Promise<boolean>,
    fetch: (name: string) => boolean,
  ): (text: string) => void;
}

const DATA = "/data";
const PACKAGES = "/packages";
const FETCHING = 0.7; // of the progress bar

const tell = (news: News) => postMessage(news);

addEventListener(
  "message",
  ({ data: { release, base } }: MessageEvent<{ release: Release; base: string }>) =>
    start(release, (address) => new URL(address, base).href).catch((error) =>
      tell({ kind: "failed", why: String(error).trim().split("\n").at(-1) ?? "" }),
    ),
  { once: true },
);

async function start(release: Release, url: (address: string) => string): Promise<void> {
  const download = counting(release, url);
  const [pyodide, archive] = await Promise.all([loadPyodide(release, url, download), download("product")]);
  tell({ kind: "progress", share: 0.85, words: "Shuffling the cards…" });
  pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");

  const storage = new Storage(folderOf(pyodide.FS, DATA), (trouble) => tell({ kind: "storage", trouble }));
  const receive = pyodide.pyimport<Inside>("widgets.site.inside").start(
    (text) => postMessage(text),
    (work) => storage.transact(work),
    fetching(pyodide, release.packages, url),
  );
  addEventListener("message", ({ data }: MessageEvent<string>) => storage.transact(() => receive(data)));
  tell({ kind: "ready" });
}

type Download = (part: string) => Promise<ArrayBuffer>;

function counting({ parts, size }: Release, url: (address: string) => string): Download {
  let arrived = 0;
  return async (part) => {
    const { ok, status, body } = await fetch(url(parts[part] ?? ""));
    if (!ok || !body) throw new Error(`${parts[part]} is missing (${status})`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        arrived += chunk.length;
        tell({ kind: "progress", share: (FETCHING * arrived) / size, words: "Fetching the games…" });
        stream.enqueue(chunk);
      },
    });
    return new Response(body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  };
}

/** Pyodide fetches its two large files itself, so it is handed those that have already been unpacked. */
async function loadPyodide(release: Release, url: (address: string) => string, download: Download) {
  const [machine, library, glue, loader] = await Promise.all([
    download("machine"),
    download("library"),
    download("glue").then((code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })))),
    import(url(release.loader)),
  ]);
  const ordinary = fetch;
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(machine, { headers: { "Content-Type": "application/wasm" } })
      : new Response(library);
  try {
    return (await loader.loadPyodide({
      indexURL: url("./"),
      createPyodideModule: glue.default,
      lockFileContents: release.lock,
      env: { CARDGAMES_DATA: DATA, PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1" },
    })) as Pyodide;
  } finally {
    globalThis.fetch = ordinary;
  }
}

/** An import cannot wait for a promise, but a worker may block. */
function fetching(pyodide: Pyodide, packages: Release["packages"], url: (address: string) => string) {
  const unpacked = new Set<string>();
  return (name: string): boolean => {
    if (!Object.hasOwn(packages, name)) return false;
    tell({ kind: "progress", share: 0, words: "Fetching more of the app…" });
    setTimeout(() => tell({ kind: "ready" }));
    for (const address of packages[name]?.filter((address) => !unpacked.has(address)) ?? []) {
      const request = new XMLHttpRequest();
      request.open("GET", url(address), false);
      request.responseType = "arraybuffer";
      try {
        request.send();
      } catch {
        return false;
      }
      if (request.status !== 200) return false;
      pyodide.unpackArchive(request.response, "zip", { extractDir: PACKAGES });
      unpacked.add(address);
    }
    return true;
  };
}
