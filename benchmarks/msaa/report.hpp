// The suite's results as Markdown tables and as a chart.
#pragma once

#include <map>
#include <ostream>
#include <string>
#include <vector>

namespace msaa {

struct Row {
  std::string frame;  // such as "1920x1080, 4 samples"
  std::string workload;
  std::string kernel;
  // For each contender that ran, its figures by name.
  std::map<std::string, std::map<std::string, double>> figures;
};

struct Report {
  std::string gpu;
  std::vector<std::string> contenders;  // ours is last
  std::string headline;                 // the figure that is compared and drawn; less is better
  std::vector<Row> rows;
};

// One table for each frame, of the given figure, with geometric means against the last contender.
void print_tables(const Report& report, const std::string& figure, std::ostream& out);
void draw_chart(const Report& report, std::ostream& svg);

}  // namespace msaa
