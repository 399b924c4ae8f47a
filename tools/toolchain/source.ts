/** Tells the user how far a long step has come. Each call supersedes the last. */
export type Progress = (status: string) => void;

/** One way to get a program into the cache. */
export interface Source {
  /** Starts the name of the cache entry. */
  readonly name: string;
  /** Where the program lies inside the entry. */
  readonly file: string;
  /** Set on a source that compiles: about how long it takes on two cores with nothing cached. */
  readonly buildMinutes?: number;
  /** Everything that decides the entry's content. It is hashed into the entry's name. */
  recipe(): unknown;
  /** Fills an empty folder. */
  fill(folder: string, progress: Progress): Promise<void>;
}

export interface Program {
  /** Its name in messages. */
  readonly title: string;
  /** Finds a copy on this machine whose version will do. */
  readonly installed?: () => Promise<string | undefined>;
  /** Tried in order. */
  readonly sources: readonly Source[];
}

/** This source cannot serve this machine now, so the next is tried. Any other error stops the run. */
export class Unavailable extends Error {}
