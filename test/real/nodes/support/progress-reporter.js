// Jest says nothing of a file until it has ended, and these take up to an hour.
module.exports = class ProgressReporter {
  onTestCaseResult(_file, { status, fullName, duration, failureMessages }) {
    if (status !== "passed" && status !== "failed") return;
    console.error(`${status} in ${Math.round(duration / 1000)} s: ${fullName}`);
    for (const message of failureMessages) console.error(`${message}\n`);
  }
};
