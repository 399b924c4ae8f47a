import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Guest, OWN_FILES, type GuestImage } from "../../../../tools/nodes/guest";
import { grubFiles } from "../../../../tools/nodes/images/lab/host-disk";
import { addPort, podNetworkFiles, portOf, type Port } from "../../../../tools/nodes/network";
import { mustRun } from "../../../../tools/run";
import { eventually } from "../../nodes/support/eventually";
import { currentLab, type SshFacts } from "./lab";
import { Machine } from "./machine";

export interface GuestOptions {
  /** Default: v1. */
  readonly cgroup?: "v1" | "v2";
  /** Default: 1. */
  readonly cpus?: number;
  /** Default: 2048. */
  readonly memoryMiB?: number;
}

const lab = currentLab();
const guestsFolder = join(lab.folder, "guests");
const BOOT_WITHIN_SECONDS = 600;

/** Boots a new plain host, and returns once it answers SSH. */
export async function startGuest(name: string, options: GuestOptions = {}): Promise<LabGuest> {
  const guest = new LabGuest(name);
  await guest.create(lab.hostImage, await addPort(unusedNumber()), options);
  await guest.start();
  return guest;
}

/** Every guest that has not been discarded, whichever process started it. */
export function guests(): LabGuest[] {
  return existsSync(guestsFolder) ? readdirSync(guestsFolder).map((name) => new LabGuest(name)) : [];
}

export async function discardGuests(): Promise<void> {
  await Promise.all(guests().map((guest) => guest.discard()));
}

/** A guest of the lab. Its state is in its folder, so every process in the lab sees the same one. */
export class LabGuest extends Guest {
  private readonly machine = new Machine(this.folder);

  constructor(readonly name: string) {
    if (!/^[a-z0-9][a-z0-9.-]*$/.test(name)) throw new Error(`"${name}" is not a host name in lower case.`);
    super(join(guestsFolder, name));
  }

  get facts(): SshFacts {
    return JSON.parse(readFileSync(this.path("facts.json"), "utf8"));
  }

  get isOn(): boolean {
    return this.machine.isOn;
  }

  async create(image: GuestImage, port: Port, { cgroup = "v1", cpus = 1, memoryMiB = 2048 }: GuestOptions) {
    const { name } = this;
    const { clientKey } = lab;
    if (existsSync(this.folder)) throw new Error(`There is already a guest named ${name}. Discard it first.`);
    mkdirSync(guestsFolder, { recursive: true });
    const files = {
      "/etc/hosts": `127.0.0.1 localhost\n${port.address} ${name}\n`,
      "/etc/machine-id": `${randomBytes(16).toString("hex")}\n`,
      "/home/ops/.ssh/authorized_keys": `${clientKey.publicKey}\n`,
      ...grubFiles(cgroup),
      ...podNetworkFiles(port),
    };
    this.machine.setUp(await this.prepare({ name, image, port, cpus, memoryMiB, files, clientKey }));
    const hostKey = readFileSync(this.path("host_key.pub"), "utf8").trim();
    const facts: SshFacts = { name, address: port.address, port: 22, hostKey, privateKey: clientKey.privateKey };
    writeFileSync(this.path("facts.json"), JSON.stringify(facts, null, 2));
  }

  /** Switches it on if it is off, and returns once it answers SSH. */
  async start(): Promise<void> {
    await this.machine.switchOn();
    const answers = async () => this.isOn && this.mustSsh("true");
    const cause = await eventually(answers, BOOT_WITHIN_SECONDS).then(
      () => undefined,
      (error) => error,
    );
    if (cause || !this.isOn) throw new Error(`${this.name} did not boot.\n${this.machine.lastWords}`, { cause });
  }

  /** Cuts its power. Its disk stays. */
  kill(): Promise<void> {
    return this.machine.switchOff();
  }

  async discard(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Keeps a copy of its disk. The cluster's objects are not saved. */
  async save(label: string): Promise<void> {
    if (this.isOn) await this.mustSsh("sync");
    await this.machine.whilePaused(() => copyDisk(this.path("disk.raw"), this.path(`saved-${label}.raw`)));
  }

  /** Boots it from a disk that was saved. */
  async restore(label: string): Promise<void> {
    const saved = this.path(`saved-${label}.raw`);
    if (!existsSync(saved)) throw new Error(`${this.name} has no disk saved as "${label}".`);
    await this.kill();
    await copyDisk(saved, this.path("disk.raw"));
    await this.start();
  }

  /** Shuts it down and discards it, leaving a disk from which other guests can be made. */
  async becomeImage(disk: string): Promise<void> {
    const shutDown = "xargs rm && systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl poweroff";
    await this.mustSsh(shutDown, readFileSync(this.path(OWN_FILES), "utf8"));
    await eventually(async () => {
      if (this.isOn) throw new Error(`${this.name} did not shut down.\n${this.machine.lastWords}`);
    });
    await copyDisk(this.path("disk.raw"), disk);
    await this.discard();
  }
}

const copyDisk = (from: string, to: string) => mustRun("cp", ["--sparse=always", "--reflink=auto", from, to]);

/** For a guest whose address is in its cached disk. */
export const RESERVED_PORT = 99;

export async function reservedPort(): Promise<Port> {
  return claim(RESERVED_PORT) ? addPort(RESERVED_PORT) : portOf(RESERVED_PORT);
}

/** True for the first caller only, in whichever process. */
function claim(number: number): boolean {
  return mkdirSync(join(lab.folder, `port-${number}`), { recursive: true }) !== undefined;
}

/** No two guests ever get the same address. */
function unusedNumber(): number {
  for (let number = 1; number < RESERVED_PORT; number++) if (claim(number)) return number;
  throw new Error("This lab has used all of its addresses. Start a new one.");
}
