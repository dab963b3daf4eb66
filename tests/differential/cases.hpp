// The seeded cases that lavapipe and hipimage both run.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include <hipimage/detail/abi.hpp>
#include <hipimage/image_desc.hpp>
#include <hipimage/sampler.hpp>

#include "query.hpp"

namespace differential {

using hipimage::detail::abi::Shape;
using Bytes = std::vector<unsigned char>;

struct Case {
  Shape shape;
  Operation operation;
  hipimage::ImageDesc image;
  hipimage::ViewDesc view;  // with every count given
  hipimage::SamplerDesc sampler;
  std::vector<Bytes> levels;  // raw texels in upload order
  std::vector<Query> queries;

  bool writes() const { return operation == Operation::Store || operation == Operation::Atomic; }
  bool is_writable() const { return operation >= Operation::Store; }
  bool uses_sampler() const { return operation >= Operation::Sample && !is_writable(); }
  bool compares() const {
    return operation == Operation::Compare || operation == Operation::GatherCompare;
  }
  bool gathers() const {
    return operation == Operation::Gather || operation == Operation::GatherOffset ||
           operation == Operation::GatherCompare;
  }
  // 0 for float, 1 for int, 2 for unsigned.
  int scalar() const;
};

std::vector<Case> make_cases();
std::string describe(const Case& test);

struct Outcome {
  std::vector<Result> results;  // empty if lavapipe cannot run the case
  Bytes texels;                 // of the view's first level, after a case that writes
};

void write_outcome(std::ostream& out, const Outcome& outcome);
Outcome read_outcome(std::istream& in);

}  // namespace differential
