/** Everything the engine needs from a file system. Paths are relative to the vault, with `/`. */

export interface FileStat {
  size: number;
  modified: number;
  /** Differs whenever the file may have changed. Only equality means anything. */
  stamp: number;
}

/** Names, not paths. */
export interface Listing {
  files: string[];
  folders: string[];
  /** Symbolic links, which are never followed. */
  links: string[];
}

export interface FilePort {
  /** When false, a crash can leave a file half written. */
  readonly writesAtomically: boolean;
  /** One level; `null` when there is no such folder. */
  list(folder: string): Promise<Listing | null>;
  /** `null` unless a regular file is there. Throws `outside_vault` for a path through a link. */
  stat(path: string): Promise<FileStat | null>;
  /** The quick form of `stat`, only for paths that `list` has just given. */
  statListed(paths: readonly string[]): Promise<(FileStat | null)[]>;
  read(path: string): Promise<Uint8Array | null>;
  /** Creates missing folders. */
  write(path: string, data: string | Uint8Array): Promise<void>;
  /** Removing a missing file is not an error. */
  remove(path: string): Promise<void>;
  /** With everything in it. */
  removeFolder(folder: string): Promise<void>;
  /** In one step. Nothing may be at `to`. */
  moveFolder(from: string, to: string): Promise<void>;
  /** Runs `work` while no other writer to this vault, on this device, does. */
  exclusive<T>(work: () => Promise<T>): Promise<T>;
}
