#include "doctor/gpu_tests.hpp"

#include <algorithm>
#include <deque>

#include "child.hpp"
#include "doctor/workarounds.hpp"
#include "fail.hpp"
#include "installation.hpp"
#include "self_test/protocol.hpp"
#include "temporary_folder.hpp"

namespace hipimage::tool {
namespace {

using detail::text;

constexpr char kCompilerCheck[] = "compiler";
constexpr char kCompilerRemedy[] =
    "Follow the message, or build hipimage again with this toolchain.";
constexpr char kReportIt[] = " Please report this, with the output of `hipimage doctor --json`.";

struct Check {
  std::string name;
  std::string remedy;
};

const Check kChecks[] = {
#define HIPIMAGE_CHECK(function, name, remedy) {name, remedy},
#include "self_test/checks.def"
};

bool is_wanted(const std::string& check, const DoctorOptions& options) {
  return options.only.empty() || contains(options.only, check);
}

std::string own_command() { return installation_folder() / "bin/hipimage"; }

// Under the hook, and in the simulator if it was asked for.
Words on_gpu(const DoctorOptions& options, const Words& program) {
  Words command = {own_command(), "run"};
  if (!options.simulated.empty()) append(command, {"--sim", options.simulated});
  command.emplace_back("--");
  append(command, program);
  return command;
}

Words self_test_command(const Stack& stack, const DoctorOptions& options) {
  return on_gpu(options, {library_file(stack.name + "/self_test")});
}

struct Record {
  std::string first, second;
};

// Adds the lines before it to the log.
std::optional<Record> next_record(Child& child, Clock::time_point deadline, std::string& log) {
  constexpr size_t kMostLogBytes = 8192;
  while (std::optional<std::string> line = child.read_line(deadline)) {
    std::istringstream fields(*line);
    std::string mark;
    Record record;
    if (std::getline(fields, mark, '\t') && mark == self_test::kMark) {
      std::getline(std::getline(fields, record.first, '\t'), record.second);
      return record;
    }
    if (!line->empty() && log.size() < kMostLogBytes) log += *line + '\n';
  }
  return std::nullopt;
}

// HIP runs a program's kernels only if it was built for every GPU that it sees.
std::string hiding_all_but(const Device& device) {
  const char* name = is_cuda(*device.stack) ? "CUDA_VISIBLE_DEVICES" : "HIP_VISIBLE_DEVICES";
  const char* visible = std::getenv(name);
  if (visible == nullptr || *visible == '\0') visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (visible == nullptr || *visible == '\0') return text(name, '=', device.number);
  const Words list = split(visible, ',');
  return text(name, '=', list[std::min<size_t>(device.number, list.size() - 1)]);
}

// As a user would, with `hipimage cc` and <<<>>>.
Finding build_and_run(const Device& device, const DoctorOptions& options) {
  TemporaryFolder folder;
  std::string program = folder.file("program");
  Outcome outcome = run_to_end({own_command(), "cc", "--offload-arch=" + device.gpu,
                                library_file("self_test/program.hip"), "-o", program},
                               options.time_limit());
  if (!outcome.failure.empty()) {
    return {kCompilerCheck, Status::Failed, "`hipimage cc` " + outcome.failure, kCompilerRemedy,
            outcome.output};
  }
  outcome =
      run_to_end(on_gpu(options, {"env", hiding_all_but(device), program}), options.time_limit());
  if (!outcome.failure.empty()) {
    return {kCompilerCheck, Status::Failed, "a program from `hipimage cc` " + outcome.failure,
            text("See what the other checks say.", kReportIt), outcome.output};
  }
  return {kCompilerCheck, Status::Ok, "a program from `hipimage cc` resolves an image"};
}

// Nothing depends on what must be asked for, so it is no failure if it is unsafe.
Finding failure_of(const Check& check, const std::string& detail, const std::string& log) {
  bool is_optional = contains({"merging-on-request", "vulkan-in-place"}, check.name);
  return {check.name, is_optional ? Status::Warning : Status::Failed,
          is_optional ? "it is NOT safe here: " + detail : detail, check.remedy + kReportIt, log};
}

// Runs the checks in one process, until one of them ends it. Takes those that it has reported.
void run_checks(const Device& device, const DoctorOptions& options, std::deque<Check>& checks,
                Report& report) {
  Words command = self_test_command(*device.stack, options);
  command.push_back(text(device.number));
  for (const Check& check : checks) command.push_back(check.name);
  Child child(command);
  for (; !checks.empty(); checks.pop_front()) {
    const Check& check = checks.front();
    Clock::time_point deadline = Clock::now() + options.time_limit();
    std::string log;
    std::optional<Record> record = next_record(child, deadline, log);
    if (!record) {
      report.add(failure_of(check, "the test " + child.finish(deadline), log));
      checks.pop_front();
      break;
    }
    if (record->first == self_test::kFailed) {
      report.add(failure_of(check, record->second, log));
    } else if (record->first == self_test::kNotCompiled) {
      report.add({check.name, Status::Failed, record->second, kCompilerRemedy, log});
    } else {
      bool is_ok = record->first == self_test::kOk;
      report.add({check.name, is_ok ? Status::Ok : Status::Skipped, record->second});
    }
  }
  for (; child.was_killed() && !checks.empty(); checks.pop_front()) {
    report.add({checks.front().name, Status::Skipped, "the GPU may be hung"});
  }
  child.finish(Clock::now() + options.time_limit());
}

}  // namespace

Words check_names() {
  Words names = {kWorkaroundsCheck, kCompilerCheck};
  for (const Check& check : kChecks) names.push_back(check.name);
  return names;
}

std::vector<Device> find_devices(const Stack& stack, const DoctorOptions& options, Report& report) {
  Child child(self_test_command(stack, options));
  Clock::time_point deadline = Clock::now() + options.time_limit();
  std::string log, runtime = is_cuda(stack) ? "CUDA" : "HIP " + stack.hip_version;
  std::vector<Device> devices;
  std::vector<Finding> unsupported;
  for (int number = 0; auto record = next_record(child, deadline, log); ++number) {
    std::string name = text("device ", number), detail = record->first + ", " + record->second;
    std::string gpu = record->first.substr(0, record->first.find(':'));
    if (!contains(stack.gpus, gpu)) {
      unsupported.push_back(
          {name, Status::Warning, text(detail, ", which hipimage cannot use with ", runtime),
           text("Use one of ", detail::comma_list(stack.gpus), ". Other Radeons from gfx1030 on ",
                "and Instinct GPUs from gfx90a on need hipimage built with a ROCm that knows "
                "them.")});
      continue;
    }
    report.add({name, Status::Ok, detail});
    auto is_alike = [&](const Device& other) { return other.gpu == gpu; };
    if (std::none_of(devices.begin(), devices.end(), is_alike)) {
      devices.push_back(
          {&stack, number, gpu, text("Self-test of ", name, " (", gpu, ") on ", runtime)});
    }
  }
  for (Finding& finding : unsupported) {
    if (devices.empty()) finding.status = Status::Failed;
    report.add(finding);
  }
  if (!is_cuda(stack) && !devices.empty() && devices.size() + unsupported.size() > 1) {
    report.add({"mixed GPUs", Status::Warning,
                "HIP launches nothing with <<<>>> unless the program was built for all of them",
                "Give --offload-arch for each, or hide some with HIP_VISIBLE_DEVICES."});
  }
  std::string failure = child.finish(deadline);
  if (!failure.empty() || (devices.empty() && unsupported.empty())) {
    report.add({runtime, Status::Failed,
                failure.empty() ? "it finds no GPU" : "asking it for its GPUs " + failure,
                "Unset any *_VISIBLE_DEVICES variable, and use a runtime and a kernel driver that "
                "know the GPU.",
                log});
  }
  return devices;
}

void test_device(const Device& device, const DoctorOptions& options, Report& report) {
  report.start_section(device.title);
  if (is_wanted(kWorkaroundsCheck, options)) {
    Words hiprtc = self_test_command(*device.stack, options);
    hiprtc.emplace_back(self_test::kCompileOption);
    examine_workarounds(device, hiprtc, options, report);
  }
  if (is_wanted(kCompilerCheck, options)) report.add(build_and_run(device, options));
  std::deque<Check> checks;
  for (const Check& check : kChecks) {
    if (is_wanted(check.name, options)) checks.push_back(check);
  }
  while (!checks.empty()) run_checks(device, options, checks, report);
}

}  // namespace hipimage::tool
