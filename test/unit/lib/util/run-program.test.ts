import { runProgram } from "../../../../lib/util/run-program";

const node = (script, options?) => runProgram(process.execPath, ["-e", script], options);

test("ends a program that runs past its time", async () => {
  expect(await node("setTimeout(() => {}, 60_000)", { seconds: 0.2 })).toEqual({ status: "timed-out", seconds: 0.2 });
});

test("gives a failure's exit code and error", async () => {
  expect(await node("console.error('no'); process.exit(3)")).toEqual({ status: "failed", exitCode: 3, stderr: "no" });
});

test("does not leave a program waiting for input", async () => {
  expect(await node("console.log(fs.readFileSync(0).length)")).toMatchObject({ status: "done", stdout: "0\n" });
});
