// Runs one stage of the pipeline on bitcode, in an LLVM that comgr's never meets.

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

#include "hook/bitcode_job.hpp"
#include "passes/pipeline.hpp"

namespace hipimage::hook {
namespace {

void log(const BitcodeJob& job, std::string line) {
  line += '\n';
  job.take_message(job.receiver, line.data(), line.size());
}

// Without a handler, LLVM exits at the first error.
class ToCallback : public llvm::DiagnosticHandler {
 public:
  ToCallback(const BitcodeJob& job, bool& failed) : job_(job), failed_(failed) {}

  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return job_.options.remarks && pass == "hipimage";
  }
  bool isMissedOptRemarkEnabled(llvm::StringRef pass) const override {
    return job_.options.missed_remarks && pass == "hipimage";
  }

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    const auto* remark = llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&info);
    if (remark != nullptr && remark->isEnabled()) {
      log(job_, place_of(*remark) + "remark: " + remark->getMsg());
    }
    if (info.getSeverity() != llvm::DS_Error) return true;
    failed_ = true;
    if (const auto* ours = llvm::dyn_cast<llvm::DiagnosticInfoUnsupported>(&info)) {
      log(job_, place_of(*ours) + "error: " + ours->getMessage().str());
      return true;
    }
    std::string cause;
    llvm::raw_string_ostream stream(cause);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    log(job_, "error: hipimage: LLVM rejected the bitcode: " + stream.str());
    return true;
  }

 private:
  // The folder is a temporary one of comgr's.
  static std::string place_of(const llvm::DiagnosticInfoWithLocationBase& info) {
    if (!info.isLocationAvailable()) return "";
    const llvm::DiagnosticLocation place = info.getLocation();
    return llvm::sys::path::filename(place.getRelativePath()).str() + ":" +
           std::to_string(place.getLine()) + ": ";
  }

  const BitcodeJob& job_;
  bool& failed_;
};

}  // namespace

extern "C" __attribute__((visibility("default"))) JobResult
hipimage_run_passes(const BitcodeJob* job) {
  bool failed = false;
  llvm::LLVMContext context;
  context.setDiagnosticHandler(std::make_unique<ToCallback>(*job, failed));
  llvm::Expected<std::unique_ptr<llvm::Module>> module = llvm::parseBitcodeFile(
      llvm::MemoryBufferRef(llvm::StringRef(job->bitcode, job->size), "bitcode"), context);
  if (!module) {
    log(*job, "error: hipimage: cannot read the bitcode: " + llvm::toString(module.takeError()));
    return JobResult::Failed;
  }

  // comgr's temporary folder would make each compilation a new one to its cache.
  (*module)->setSourceFileName(llvm::sys::path::filename((*module)->getSourceFileName()).str());

  compiler::Options options;
  options.disable_merging = job->options.disable_merging;
  const auto run = [&](compiler::Stage stage) {
    return compiler::run_passes(compiler::passes_of(stage), **module, options);
  };
  const bool unfinished = !job->early && run(compiler::Stage::Middle);
  if (!unfinished) run(job->early ? compiler::Stage::Early : compiler::Stage::Late);
  if (failed) return JobResult::Failed;

  // The order of each value's uses steers the optimiser, so keep it as one clang run would.
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::WriteBitcodeToFile(**module, stream, /*ShouldPreserveUseListOrder=*/true);
  stream.flush();
  job->take_bitcode(job->receiver, bytes.data(), bytes.size());
  return unfinished ? JobResult::Unfinished : JobResult::Done;
}

}  // namespace hipimage::hook
