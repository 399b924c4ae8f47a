import { terminalControls } from "../../../cli/signals";

afterEach(() => jest.restoreAllMocks());

test("while Pulumi runs, a signal cancels it, a duplicate does nothing, and a later one stops it at once", () => {
  const listeners = new Map();
  jest.spyOn(process, "on").mockImplementation((name, listener) => listeners.set(name, listener) && process);
  jest.spyOn(process, "off").mockImplementation((name) => listeners.delete(name) && process);
  const now = jest.spyOn(Date, "now");
  const { onRunning, signal, forceSignal } = terminalControls();
  const send = (name, time) => {
    now.mockReturnValue(time);
    listeners.get(name)();
    return [signal.aborted, forceSignal.aborted];
  };
  expect(listeners.has("SIGINT")).toBe(false);

  onRunning(true);
  expect(send("SIGINT", 5000)).toEqual([true, false]);
  expect(send("SIGINT", 5100)).toEqual([true, false]);
  expect(send("SIGTERM", 6000)).toEqual([true, true]);

  onRunning(false);
  expect(["SIGINT", "SIGTERM", "SIGHUP"].filter((name) => listeners.has(name))).toEqual(["SIGHUP"]);
});
