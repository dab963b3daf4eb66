#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace msaa {
namespace {

using Rows = std::vector<const Row*>;

// In the order in which they ran.
std::vector<Rows> by_frame(const Report& report) {
  std::vector<Rows> frames;
  for (const Row& row : report.rows) {
    if (frames.empty() || frames.back()[0]->frame != row.frame) frames.emplace_back();
    frames.back().push_back(&row);
  }
  return frames;
}

double figure_of(const Row& row, const std::string& contender, const std::string& figure) {
  auto figures = row.figures.find(contender);
  return figures == row.figures.end() ? NAN : figures->second.at(figure);
}

std::string number(double value) {
  if (std::isnan(value)) return "-";
  std::ostringstream out;
  out << (value >= 100 ? std::round(value) : std::round(100 * value) / 100);
  return out.str();
}

// A kernel that runs with several parameters counts once.
double geometric_mean_ratio(const Rows& rows, const std::string& theirs, const std::string& ours,
                            const std::string& figure) {
  std::map<std::string, std::vector<double>> logs;
  for (const Row* row : rows) {
    logs[row->kernel].push_back(
        std::log(figure_of(*row, theirs, figure) / figure_of(*row, ours, figure)));
  }
  double sum = 0;
  for (const auto& [kernel, each] : logs) {
    for (double value : each) sum += value / double(each.size());
  }
  return std::exp(sum / double(logs.size()));
}

}  // namespace

void print_tables(const Report& report, const std::string& figure, std::ostream& out) {
  for (const Rows& rows : by_frame(report)) {
    auto line = [&](const std::string& first, auto cell) {
      out << "| " << std::left << std::setw(26) << first << std::right;
      for (const std::string& contender : report.contenders)
        out << " | " << std::setw(11) << cell(contender);
      out << " |\n";
    };
    out << '\n' << figure << " on " << report.gpu << ", " << rows[0]->frame << "\n\n";
    line("workload", [](const std::string& contender) { return contender; });
    line("---", [](const std::string&) { return "---:"; });
    for (const Row* row : rows) {
      line(row->workload, [&](const std::string& contender) {
        return number(figure_of(*row, contender, figure));
      });
    }
    line("geometric mean, over ours", [&](const std::string& contender) {
      return number(geometric_mean_ratio(rows, contender, report.contenders.back(), figure));
    });
  }
}

// A panel for each frame. A workload's bars are scaled to its longest.
void draw_chart(const Report& report, std::ostream& svg) {
  constexpr int kLabels = 160, kPanel = 290, kFull = 220, kBar = 9, kTop = 84;
  constexpr const char* kColors[] = {"#b8bcc4", "#e3b170", "#cf7f35", "#7fb58a"};
  std::vector<Rows> frames = by_frame(report);
  int contenders = int(report.contenders.size()), group = contenders * kBar + 10;
  auto color = [&](int i) { return i == contenders - 1 ? "#1f5fbf" : kColors[i % 4]; };
  auto label = [&](double x, double y, const std::string& words, const char* style = "") {
    svg << "<text x='" << x << "' y='" << y << "' " << style << '>' << words << "</text>\n";
  };
  auto bar = [&](double x, double y, double width, int contender) {
    svg << "<rect x='" << x << "' y='" << y << "' width='" << width << "' height='" << kBar - 1
        << "' fill='" << color(contender) << "'/>\n";
  };

  svg << "<svg xmlns='http://www.w3.org/2000/svg' font-family='sans-serif' font-size='12' width='"
      << std::max<size_t>(kLabels + kPanel * frames.size(), 760) << "' height='"
      << kTop + group * frames.at(0).size()
      << "'>\n<rect width='100%' height='100%' fill='white'/>\n";
  label(10, 22, report.headline + " on " + report.gpu + " (less is better)",
        "font-size='15' font-weight='bold'");
  for (int i = 0; i < contenders; ++i) {
    bar(10 + 140 * i, 38, 20, i);
    label(36 + 140 * i, 46, report.contenders[i]);
  }
  for (size_t panel = 0; panel < frames.size(); ++panel) {
    double left = kLabels + kPanel * double(panel), y = kTop;
    label(left, kTop - 10, frames[panel][0]->frame, "font-weight='bold'");
    for (const Row* row : frames[panel]) {
      if (panel == 0) label(10, y + group / 2.0, row->workload);
      double most = 0;
      for (const std::string& contender : report.contenders)
        most = std::fmax(most, figure_of(*row, contender, report.headline));
      for (int i = 0; i < contenders; ++i) {
        double value = figure_of(*row, report.contenders[i], report.headline);
        if (std::isnan(value)) continue;
        bar(left, y + i * kBar, kFull * value / most, i);
        label(left + kFull * value / most + 4, y + i * kBar + 7, number(value), "font-size='9'");
      }
      y += group;
    }
  }
  svg << "</svg>\n";
}

}  // namespace msaa
