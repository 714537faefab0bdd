// The little of Pyodide that the site uses, and a folder of its file system.

import type { Folder } from "./storage";

interface FileSystem {
  readdir(path: string): string[];
  stat(path: string): { ino: number; mode: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, data: Uint8Array): void;
  utime(path: string, accessed: number, modified: number): void;
  unlink(path: string): void;
}

export interface Pyodide {
  FS: FileSystem;
  runPython(code: string): unknown;
  registerJsModule(name: string, module: object): void;
  pyimport<T>(name: string): T;
  unpackArchive(data: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
}

export function folderOf(disk: FileSystem, root: string): Folder {
  disk.mkdirTree(root);
  function* walk(folder: string): Generator<[string, string]> {
    for (const name of disk.readdir(`${root}/${folder}`)) {
      if (name === "." || name === "..") continue;
      const { ino, mode, size, mtime } = disk.stat(`${root}/${folder}${name}`);
      if (disk.isDir(mode)) yield* walk(`${folder}${name}/`);
      else yield [folder + name, `${ino} ${size} ${mtime.getTime()}`];
    }
  }
  return {
    stamps: () => new Map(walk("")),
    read: (path) => ({ data: disk.readFile(`${root}/${path}`), time: disk.stat(`${root}/${path}`).mtime.getTime() }),
    write(path, { data, time }) {
      const file = `${root}/${path}`;
      disk.mkdirTree(file.slice(0, file.lastIndexOf("/")));
      disk.writeFile(file, data);
      disk.utime(file, time, time);
    },
    remove: (path) => disk.unlink(`${root}/${path}`),
  };
}
