// How the self-test reports to `hipimage doctor`, which runs it as a child process.
//
//   self_test                      a line for each device: kMark, target, marketing name
//   self_test DEVICE CHECK...      a line for each check:  kMark, status, detail
//   self_test --compile GPU SOURCE OUTPUT     writes the code object that hiprtc makes
//
// Tabs part the fields. All other output is a log, which explains the next line or a crash.
#pragma once

namespace hipimage::self_test {

constexpr char kCompileOption[] = "--compile";

constexpr char kMark[] = "@hipimage";

constexpr char kOk[] = "ok";
constexpr char kSkipped[] = "skipped";
constexpr char kFailed[] = "failed";
constexpr char kNotCompiled[] = "not compiled";

}  // namespace hipimage::self_test
