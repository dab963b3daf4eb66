// Arrays and objects beside streams and graphs.
#include <atomic>
#include <chrono>
#include <thread>

#include "fixture.hpp"

namespace {

class Graphs : public DropIn {
 protected:
  void SetUp() override {
    SKIP_ON_HIP_5();
    check(hipStreamCreate(&stream_));
  }

  void TearDown() override {
    if (ready_ != nullptr) check(hipGraphExecDestroy(ready_));
    if (graph_ != nullptr) check(hipGraphDestroy(graph_));
    if (stream_ != nullptr) check(hipStreamDestroy(stream_));
    DropIn::TearDown();
  }

  void instantiate() {
    if (ready_ != nullptr) check(hipGraphExecDestroy(ready_));
    check(hipGraphInstantiate(&ready_, graph_, nullptr, nullptr, 0));
  }

  void launch() {
    check(hipGraphLaunch(ready_, stream_));
    check(hipStreamSynchronize(stream_));
  }

  hipGraphNode_t add(const hipMemcpy3DParms& copy, hipGraphNode_t earlier = nullptr) {
    if (graph_ == nullptr) check(hipGraphCreate(&graph_, 0));
    hipGraphNode_t node = nullptr;
    check(hipGraphAddMemcpyNode(&node, graph_, &earlier, earlier != nullptr ? 1 : 0, &copy));
    return node;
  }

  hipStream_t stream_ = nullptr;
  hipGraph_t graph_ = nullptr;
  hipGraphExec_t ready_ = nullptr;
};

// These copy 2x2 bytes.
hipMemcpy3DParms copy_of(hipArray_t to, void* from) {
  return {nullptr, {}, {from, 2, 2, 2}, to, {}, {}, {2, 2, 1}, hipMemcpyDefault};
}
hipMemcpy3DParms copy_of(void* to, hipArray_t from) {
  return {from, {}, {}, nullptr, {}, {to, 2, 2, 2}, {2, 2, 1}, hipMemcpyDefault};
}
hipMemcpy3DParms copy_of(hipArray_t to, hipArray_t from) {
  return {from, {}, {}, to, {}, {}, {2, 2, 1}, hipMemcpyDefault};
}

TEST_F(Graphs, NodesCopyWhatTheMemoryHoldsAtEachLaunch) {
  hipArray_t first = make_array(2, Bytes(4)), second = make_array(2, Bytes(4));
  Bytes in = counting(4), out(4);
  add(copy_of(out.data(), second), add(copy_of(second, first), add(copy_of(first, in.data()))));
  instantiate();
  EXPECT_EQ(download(first), Bytes(4));
  launch();
  EXPECT_EQ(out, counting(4));
  in[3] = 9;
  launch();
  EXPECT_EQ(out, (Bytes{0, 1, 2, 9}));
}

TEST_F(Graphs, ANodeIsACopyWhoseParametersCanChange) {
  hipArray_t array = make_array(2, Bytes(4));
  const DeviceArray<unsigned char> device(counting(8, 10));
  Bytes host = counting(4, 30);
  hipGraphNode_t node = add(copy_of(array, host.data()));
  hipMemcpy3DParms copy = copy_of(array, device.data()), kept = {};
  check(hipGraphMemcpyNodeSetParams(node, &copy));
  check(hipGraphMemcpyNodeGetParams(node, &kept));
  EXPECT_EQ(std::pair(kept.dstArray, kept.srcPtr.ptr), std::pair(array, copy.srcPtr.ptr));
  instantiate();
  launch();
  EXPECT_EQ(download(array), counting(4, 10));

  copy = copy_of(array, device.data() + 4);
  check(hipGraphExecMemcpyNodeSetParams(ready_, node, &copy));
  launch();
  EXPECT_EQ(download(array), counting(4, 14));

  hipGraphNode_t hips = add(
      {nullptr, {}, copy.srcPtr, nullptr, {}, {host.data(), 2, 2, 2}, {2, 2, 1}, hipMemcpyDefault});
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  hipGraphNodeType type = {}, hips_type = {};
  check(hipGraphNodeGetType(node, &type));
  check(hipGraphNodeGetType(hips, &hips_type));
  EXPECT_EQ(type, hips_type);
  EXPECT_STATUS(hipGraphMemcpyNodeSetParams(hips, &copy), hipErrorInvalidValue, "add a new node");
}

TEST_F(Graphs, ANodeMayCopyNothingButNotTooMuch) {
  hipArray_t array = make_array(2, counting(4));
  Bytes host(4);
  hipMemcpy3DParms copy = copy_of(array, host.data());
  copy.extent.width = 0;
  hipGraphNode_t node = add(copy);
  copy.extent = {2, 3, 1};
  EXPECT_STATUS(hipGraphMemcpyNodeSetParams(node, &copy), hipErrorInvalidValue, "height is 3");
  instantiate();
  launch();
  EXPECT_EQ(download(array), counting(4));
}

TEST_F(Graphs, ACloneCopiesToo) {
  hipArray_t array = make_array(2, Bytes(4));
  Bytes first = counting(4), second = counting(4, 20);
  hipGraphNode_t node = add(copy_of(array, first.data())), twin = nullptr;
  hipGraph_t original = graph_;
  check(hipGraphClone(&graph_, original));
  check(hipGraphNodeFindInClone(&twin, node, graph_));
  const hipMemcpy3DParms copy = copy_of(array, second.data());
  check(hipGraphMemcpyNodeSetParams(twin, &copy));
  instantiate();
  launch();
  EXPECT_EQ(download(array), second);
  check(hipGraphDestroy(original));
}

TEST_F(Graphs, CaptureCopiesOfAnyMemoryAndAllowNewObjects) {
  hipArray_t array = make_array(2, Bytes(4));
  const DeviceArray<unsigned char> device(counting(2, 5));
  const Bytes host = counting(2, 8);
  check(hipStreamBeginCapture(stream_, hipStreamCaptureModeGlobal));
  check(hipMemcpy2DToArrayAsync(array, 0, 0, device.data(), 2, 2, 1, hipMemcpyDefault, stream_));
  check(hipMemcpy2DToArrayAsync(array, 0, 1, host.data(), 2, 2, 1, hipMemcpyDefault, stream_));
  // More than one block of them holds.
  std::vector<hipTextureObject_t> textures(300);
  for (auto& texture : textures) texture = make_texture(resource_of(array));
  make_surface(array);
  check(hipStreamEndCapture(stream_, &graph_));
  EXPECT_EQ(download(array), Bytes(4));
  instantiate();
  launch();
  EXPECT_EQ(download(array), (Bytes{5, 6, 8, 9}));
  EXPECT_EQ(sample_as<int>(textures.back(), 1, 1), 9);
}

TEST_F(Graphs, MakingAnObjectWaitsForNoQueuedWork) {
  hipArray_t array = make_array(2, counting(4));
  // The work ends when it is told to, or gives up.
  struct Work {
    std::atomic<bool> may_end{false}, has_ended{false};
  } work;
  const auto hold = [](hipStream_t, hipError_t, void* own) {
    for (int i = 0; i < 2000 && !static_cast<Work*>(own)->may_end; ++i) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    static_cast<Work*>(own)->has_ended = true;
  };
  check(hipStreamAddCallback(stream_, hold, &work, 0));
  for (int i = 0; i < 500; ++i) make_texture(resource_of(array));
  make_surface(array);
  EXPECT_FALSE(work.has_ended);
  work.may_end = true;
  check(hipStreamSynchronize(stream_));
}

}  // namespace
