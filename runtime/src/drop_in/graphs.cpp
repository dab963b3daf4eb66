// A graph's copy node that names an array is a child graph, which holds the steps of the copy.
#include <map>
#include <memory>
#include <mutex>

#include "device.hpp"
#include "drop_in/copy_descriptions.hpp"
#include "drop_in/hips_own.hpp"
#include "drop_in/status.hpp"
#include "kernels/launch.hpp"

namespace hipimage::detail::drop_in {
namespace {

// hipGraphNodeType and hipGraphNodeParams as HIP has them from version 6.
constexpr int kCopyNode = 1;
struct NodeParameters {
  int type;
  int reserved[7];
  hipMemcpy3DParms copy;
};

// A copy in the form in which the program gave it.
using Given = std::variant<hipMemcpy3DParms, DriverCopy>;

class CopyNodes {
 public:
  struct Node {
    hipGraph_t graph;
    Given given;
  };

  static CopyNodes& all() {
    static auto* nodes = new CopyNodes;
    return *nodes;
  }

  std::optional<Node> find(hipGraphNode_t node) const {
    const std::lock_guard lock(mutex_);
    const auto found = nodes_.find(node);
    return found == nodes_.end() ? std::nullopt : std::optional(found->second);
  }

  void set(hipGraphNode_t handle, const Node& node) {
    const std::lock_guard lock(mutex_);
    nodes_[handle] = node;
  }

  // Takes a node or a graph.
  void forget(const void* handle) {
    const std::lock_guard lock(mutex_);
    for (auto node = nodes_.begin(); node != nodes_.end();) {
      node = node->first == handle || node->second.graph == handle ? nodes_.erase(node)
                                                                   : std::next(node);
    }
  }

 private:
  mutable std::mutex mutex_;
  std::map<hipGraphNode_t, Node> nodes_;
};

std::vector<Step> steps_of(const Given& given) {
  if (HIPIMAGE_RUNTIME_HIP_MAJOR < 6) {
    fail_with(ErrorKind::Unsupported,
              "HIP 5 cannot have the copy kernel in a graph; use ROCm 6.3 or later");
  }
  return std::visit([](const auto& copy) { return steps_of(copy_of(copy)); }, given);
}

void add_steps(hipGraph_t graph, std::vector<Step> steps) {
  hipGraphNode_t node = nullptr;
  if (steps.empty()) check_hip(hipGraphAddEmptyNode(&node, graph, nullptr, 0), "add a node");
  for (Step& step : steps) {
    hipGraphNode_t earlier = node;
    const size_t count = earlier != nullptr ? 1 : 0;
    auto* kernel = std::get_if<KernelStep>(&step);
    if (kernel == nullptr) {
      check_hip(HIPS_OWN(hipGraphAddMemcpyNode)(&node, graph, &earlier, count,
                                                &std::get<hipMemcpy3DParms>(step)),
                "add a copy node");
      continue;
    }
    const OnDevice on_device(kernel->device);
    const Launch launch = launch_of(Builtin::Copy, kernel->device, kernel->job.extent);
    void* arguments[] = {&kernel->job};
    const hipKernelNodeParams parameters = {launch.block, nullptr,   launch.kernel.function(),
                                            launch.grid,  arguments, 0};
    check_hip(hipGraphAddKernelNode(&node, graph, &earlier, count, &parameters),
              "add a kernel node");
  }
}

auto graph_of(const Given& given) {
  const auto destroy = [](hipGraph_t graph) { (void)HIPS_OWN(hipGraphDestroy)(graph); };
  std::vector<Step> steps = steps_of(given);
  hipGraph_t graph = nullptr;
  check_hip(hipGraphCreate(&graph, 0), "make a graph");
  std::unique_ptr<std::remove_pointer_t<hipGraph_t>, decltype(destroy)> owner(graph, destroy);
  add_steps(graph, std::move(steps));
  return owner;
}

void add_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* earlier, size_t count,
              const Given& given) {
  check_hip(hipGraphAddChildGraphNode(node, graph, earlier, count, graph_of(given).get()),
            "add a node");
  CopyNodes::all().set(*node, {graph, given});
}

CopyNodes::Node own_node(hipGraphNode_t node) {
  if (const auto found = CopyNodes::all().find(node)) return *found;
  fail("only a copy node that was added with an array can be given one; add a new node");
}

void change_node(hipGraphNode_t node, const Given& given) {
  hipGraph_t owner = own_node(node).graph, child = nullptr;
  std::vector<Step> steps = steps_of(given);
  size_t count = 0;
  check_hip(hipGraphChildGraphNodeGetGraph(node, &child), "find a node's graph");
  check_hip(hipGraphGetNodes(child, nullptr, &count), "list a graph's nodes");
  std::vector<hipGraphNode_t> old(count);
  check_hip(hipGraphGetNodes(child, old.data(), &count), "list a graph's nodes");
  add_steps(child, std::move(steps));
  for (hipGraphNode_t step : old) check_hip(HIPS_OWN(hipGraphDestroyNode)(step), "remove a node");
  CopyNodes::all().set(node, {owner, given});
}

void change_node(hipGraphExec_t ready, hipGraphNode_t node, const Given& given) {
  own_node(node);
  check_hip(hipGraphExecChildGraphNodeSetParams(ready, node, graph_of(given).get()),
            "change the copy, whose sides must keep their kinds of memory");
}

template <class Form>
void get_copy(const CopyNodes::Node& node, Form* result) {
  const Form* given = std::get_if<Form>(&node.given);
  if (given == nullptr)
    fail_with(ErrorKind::Unsupported,
              "the node's copy was given in the other style; ask in that one");
  required(result, "the parameters") = *given;
}

// Nothing if the call is HIP's own business. `node` is null for one that is yet to be added.
template <class Form>
std::optional<Given> if_ours(const Form* copy, hipGraphNode_t node = nullptr) {
  if (copy != nullptr && (names_array(*copy) || CopyNodes::all().find(node))) return *copy;
  return std::nullopt;
}

std::optional<Given> if_ours(const NodeParameters* parameters, hipGraphNode_t node = nullptr) {
  if (parameters == nullptr || parameters->type != kCopyNode) return std::nullopt;
  return if_ours(&parameters->copy, node);
}

// Each takes HIP's function of the same meaning, and its arguments.
template <class Form, class... Rest>
hipError_t add(const char* function, HipFunction own, hipGraphNode_t* node, hipGraph_t graph,
               const hipGraphNode_t* earlier, size_t count, const Form* copy, Rest... rest) {
  const std::optional<Given> given = if_ours(copy);
  if (!given) return own(node, graph, earlier, count, copy, rest...);
  return status_of(function, [&] { add_node(node, graph, earlier, count, *given); });
}

template <class Form>
hipError_t set(const char* function, HipFunction own, hipGraphNode_t node, const Form* copy) {
  const std::optional<Given> given = if_ours(copy, node);
  return given ? status_of(function, [&] { change_node(node, *given); }) : own(node, copy);
}

template <class Form, class... Rest>
hipError_t set(const char* function, HipFunction own, hipGraphExec_t ready, hipGraphNode_t node,
               const Form* copy, Rest... rest) {
  const std::optional<Given> given = if_ours(copy, node);
  if (!given) return own(ready, node, copy, rest...);
  return status_of(function, [&] { change_node(ready, node, *given); });
}

template <class Form>
hipError_t get(const char* function, HipFunction own, hipGraphNode_t node, Form* copy) {
  const auto found = CopyNodes::all().find(node);
  return found ? status_of(function, [&] { get_copy(*found, copy); }) : own(node, copy);
}

}  // namespace
}  // namespace hipimage::detail::drop_in

using namespace hipimage::detail::drop_in;

STAND_IN(hipGraphAddMemcpyNode)(hipGraphNode_t* node, hipGraph_t graph,
                                const hipGraphNode_t* earlier, size_t count,
                                const hipMemcpy3DParms* copy) {
  return add(__func__, HIPS_OWN(hipGraphAddMemcpyNode), node, graph, earlier, count, copy);
}

STAND_IN(hipDrvGraphAddMemcpyNode)(hipGraphNode_t* node, hipGraph_t graph,
                                   const hipGraphNode_t* earlier, size_t count,
                                   const DriverCopy* copy, hipCtx_t context) {
  return add(__func__, HIPS_OWN(hipDrvGraphAddMemcpyNode), node, graph, earlier, count, copy,
             context);
}

STAND_IN(hipGraphAddNode)(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* earlier,
                          size_t count, const NodeParameters* parameters) {
  return add(__func__, HIPS_OWN(hipGraphAddNode), node, graph, earlier, count, parameters);
}

STAND_IN(hipGraphMemcpyNodeSetParams)(hipGraphNode_t node, const hipMemcpy3DParms* copy) {
  return set(__func__, HIPS_OWN(hipGraphMemcpyNodeSetParams), node, copy);
}

STAND_IN(hipDrvGraphMemcpyNodeSetParams)(hipGraphNode_t node, const DriverCopy* copy) {
  return set(__func__, HIPS_OWN(hipDrvGraphMemcpyNodeSetParams), node, copy);
}

STAND_IN(hipGraphNodeSetParams)(hipGraphNode_t node, const NodeParameters* parameters) {
  return set(__func__, HIPS_OWN(hipGraphNodeSetParams), node, parameters);
}

STAND_IN(hipGraphExecMemcpyNodeSetParams)(hipGraphExec_t ready, hipGraphNode_t node,
                                          const hipMemcpy3DParms* copy) {
  return set(__func__, HIPS_OWN(hipGraphExecMemcpyNodeSetParams), ready, node, copy);
}

STAND_IN(hipDrvGraphExecMemcpyNodeSetParams)(hipGraphExec_t ready, hipGraphNode_t node,
                                             const DriverCopy* copy, hipCtx_t context) {
  return set(__func__, HIPS_OWN(hipDrvGraphExecMemcpyNodeSetParams), ready, node, copy, context);
}

STAND_IN(hipGraphExecNodeSetParams)(hipGraphExec_t ready, hipGraphNode_t node,
                                    const NodeParameters* parameters) {
  return set(__func__, HIPS_OWN(hipGraphExecNodeSetParams), ready, node, parameters);
}

STAND_IN(hipGraphMemcpyNodeGetParams)(hipGraphNode_t node, hipMemcpy3DParms* copy) {
  return get(__func__, HIPS_OWN(hipGraphMemcpyNodeGetParams), node, copy);
}

STAND_IN(hipDrvGraphMemcpyNodeGetParams)(hipGraphNode_t node, DriverCopy* copy) {
  return get(__func__, HIPS_OWN(hipDrvGraphMemcpyNodeGetParams), node, copy);
}

STAND_IN(hipGraphNodeGetType)(hipGraphNode_t node, int* type) {
  const hipError_t status = HIPS_OWN(hipGraphNodeGetType)(node, type);
  if (status == hipSuccess && CopyNodes::all().find(node)) *type = kCopyNode;
  return status;
}

STAND_IN(hipGraphNodeFindInClone)(hipGraphNode_t* clone, hipGraphNode_t node, hipGraph_t graph) {
  if (const hipError_t status = HIPS_OWN(hipGraphNodeFindInClone)(clone, node, graph))
    return status;
  return status_of(__func__, [&] {
    const auto found = CopyNodes::all().find(node);
    if (found && !CopyNodes::all().find(*clone))
      CopyNodes::all().set(*clone, {graph, found->given});
  });
}

STAND_IN(hipGraphDestroyNode)(hipGraphNode_t node) {
  CopyNodes::all().forget(node);
  return HIPS_OWN(hipGraphDestroyNode)(node);
}

STAND_IN(hipGraphDestroy)(hipGraph_t graph) {
  CopyNodes::all().forget(graph);
  return HIPS_OWN(hipGraphDestroy)(graph);
}
