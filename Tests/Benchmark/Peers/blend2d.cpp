// The benchmark's pictures on Blend2D 0.21, with its JIT compiler, on one thread.
//
// blend2d classic|ring|skin|needle|trace WIDTH HEIGHT FRAMES SECONDS PASSES STILL.bgra SAMPLE.bgra ASSET whole|tuned
//
// The arguments and the output are those of thorvg.c, and the last one chooses the host:
// - `whole` copies the finished picture of what stands still, and draws all that moves, as the ThorVG peer does.
// - `tuned` keeps the last frame, and repaints only boxes that were worked out by hand for each picture.
#include <blend2d/blend2d.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace {

const BLRgba32 blue(0, 122, 255);

void read_file(const char *path, void *bytes, size_t count) {
  FILE *file = fopen(path, "rb");
  if (!file || fread(bytes, 1, count, file) != count) exit(1);
  fclose(file);
}

BLBox including(const BLBox &box, const BLPoint &point, double margin) {
  return BLBox(std::min(box.x0, point.x - margin), std::min(box.y0, point.y - margin),
               std::max(box.x1, point.x + margin), std::max(box.y1, point.y + margin));
}

BLBox around(const BLPoint &a, const BLPoint &b, double margin) {
  return including(including(BLBox(a.x, a.y, a.x, a.y), a, margin), b, margin);
}

struct Moment {
  double value, time;
};

struct Host {
  int width, height;
  const char *asset;
  std::vector<uint32_t> still, pixels;
  BLContext context;
  Moment now, last;
  // Whether this frame must be painted in full. A tuned host does that only when the value starts again.
  bool is_whole;

  // Puts the still picture back in a box, and clips what is drawn next to it.
  void repaint(BLBox box) {
    if (is_whole) box = BLBox(0, 0, width, height);
    int left = std::clamp<int>(floor(box.x0), 0, width), right = std::clamp<int>(ceil(box.x1), left, width);
    int top = std::clamp<int>(floor(box.y0), 0, height), bottom = std::clamp<int>(ceil(box.y1), top, height);
    if (is_whole) pixels = still;
    else for (int y = top; y < bottom; y++) memcpy(&pixels[y * width + left], &still[y * width + left], 4 * (right - left));
    context.restore_clipping();
    context.clip_to_rect(BLRectI(left, top, right - left, bottom - top));
  }

  template <typename Style>
  void fill_capsule(double left, double top, double right, double bottom, const Style &style) {
    double radius = std::min(right - left, bottom - top) / 2;
    if (radius > 0) context.fill_round_rect(BLRoundRect(left, top, right - left, bottom - top, radius), style);
  }
};

// Blend2D has no blur. The shimmer's glow is the light's gradient through this mask, which is a blurred upper half of a
// full bar, cut to the bar's outline.
BLImage make_glow(int width, int height, double point) {
  BLImage mask(width, height, BL_FORMAT_A8);
  BLImageData data;
  mask.make_mutable(&data);
  auto blurred = [&](double at, double from, double to) {
    return (erf((at - from) / (5 * point * M_SQRT2)) - erf((at - to) / (5 * point * M_SQRT2))) / 2;
  };
  double middle = height / 2.0;
  for (int row = 0; row < height; row++) {
    uint8_t *line = static_cast<uint8_t *>(data.pixel_data) + row * data.stride;
    for (int column = 0; column < width; column++) {
      double x = column + 0.5, y = row + 0.5;
      double from_axis = hypot(x - std::clamp(x, middle, width - middle), y - middle);
      double coverage = std::clamp(middle - point - from_axis + 0.5, 0.0, 1.0);
      line[column] = lround(255 * coverage * blurred(x, 2.5 * point, width - 2.5 * point) * blurred(y, 0, middle));
    }
  }
  return mask;
}

BLGradient make_gradient(double height, BLRgba32 first, BLRgba32 middle, BLRgba32 last) {
  BLGradient gradient(BLLinearGradientValues(0, 0, 0, height));
  gradient.add_stop(0, first);
  gradient.add_stop(0.5, middle);
  gradient.add_stop(1, last);
  return gradient;
}

void show_classic(Host &host) {
  const int width = host.width, height = host.height;
  static const double point = atof(host.asset), start = 2.5 * point;
  static const BLGradient blues = make_gradient(height, BLRgba32(77, 199, 255), blue, BLRgba32(0, 61, 128));
  static BLGradient light = make_gradient(1, BLRgba32(0x00ffffff), BLRgba32(0xb3ffffff), BLRgba32(0x00ffffff));
  static const BLImage glow = make_glow(width, height, point);
  // How far from the fill's end its picture depends on that end.
  const int reach = std::max<int>(height / 2, 16 * point);
  auto length_at = [&](Moment moment) { return width * moment.value - 5 * point; };
  auto shimmers_at = [&](Moment moment) { return moment.time < 1.5 && length_at(moment) > 0; };
  auto tail_at = [&](Moment moment) { return start + length_at(moment) * (2 * moment.time / 1.5 - 1); };

  double end = width * host.now.value, length = length_at(host.now), tail = tail_at(host.now);
  double left = width * host.last.value - height / 2.0 - point;
  for (Moment moment : {host.last, host.now}) {
    if (shimmers_at(moment)) left = std::min({left, tail_at(moment) - 1, width * moment.value - reach - 1});
  }
  host.repaint(BLBox(left, point, end + 1, height - point));
  // Blend2D clips only to rectangles, so this stands for the fill's outline.
  host.context.clip_to_rect(BLRectI(0, point, width, height - 2 * point));
  host.fill_capsule(point, point, end - point, height - point, blues);
  if (shimmers_at(host.now)) {
    light.set_values(BLLinearGradientValues(tail, 0, tail + length, 0));
    int cap = std::min<int>(reach, end / 2), seam = lround(end) - cap;
    int from = std::clamp<int>(tail, 0, seam), to = std::clamp<int>(tail + length + 1, from, seam);
    if (to > from) host.context.fill_mask(BLPointI(from, 0), glow, BLRectI(from, 0, to - from, height), light);
    if (to == seam) host.context.fill_mask(BLPointI(seam, 0), glow, BLRectI(width - cap, 0, cap, height), light);
    host.fill_capsule(start, 0, start + length, height / 2.0, light);
  }
  host.fill_capsule(start, 0, start + length, height / 2.0, BLRgba32(255, 255, 255, 77));
}

void show_ring(Host &host) {
  const double thickness = 20, middle = host.width / 2.0, radius = middle - thickness / 2;
  static const double cap = asin(thickness / 2 / radius), start = cap - M_PI_2;
  static BLFont font;
  static BLPath arc, label;
  static int shown = -1;
  if (shown < 0) {
    BLFontFace face;
    if (face.create_from_file(host.asset) || font.create_from_face(face, 44)) exit(1);
    host.context.set_stroke_width(thickness);
    host.context.set_stroke_caps(BL_STROKE_CAP_ROUND);
  }
  auto angle_at = [&](Moment moment) { return 2 * M_PI * moment.value - cap - M_PI_2; };
  auto tip_at = [&](Moment moment) { return BLPoint(cos(angle_at(moment)), sin(angle_at(moment))) * radius + middle; };
  host.repaint(around(tip_at(host.last), tip_at(host.now), thickness / 2 + 1));
  // Only the arc's last stretch reaches the box, until the tip comes round to the start.
  double end = angle_at(host.now), from = host.is_whole || host.now.value > 0.9 ? start : std::max(start, end - 0.4);
  if (end > from) {
    arc.clear();
    arc.arc_to(middle, middle, radius, radius, from, end - from, true);
    host.context.stroke_path(arc, blue);
  }
  int percent = 100 * host.now.value;
  if (percent == shown && !host.is_whole) return;
  if (percent != shown) {
    static BLGlyphBuffer glyphs;
    BLTextMetrics metrics;
    glyphs.set_utf8_text((std::to_string(shown = percent) + "%").c_str());
    font.shape(glyphs);
    font.get_text_metrics(glyphs, metrics);
    BLMatrix2D place = BLMatrix2D::make_translation(round(middle - metrics.advance.x / 2), middle + 16);
    label.clear();
    font.get_glyph_run_outlines(glyphs.glyph_run(), place, label);
  }
  if (!host.is_whole) host.repaint(BLBox(middle - 50, middle - 18, middle + 50, middle + 18));
  host.context.fill_path(label, BLRgba32(0, 0, 0));
}

void show_skin(Host &host) {
  static const int cuts[] = {0, 1, 5, 6};
  static uint32_t pixels[6][6];
  static BLImage image;
  if (image.is_empty()) {
    read_file(host.asset, pixels, sizeof pixels);
    image.create_from_data(6, 6, BL_FORMAT_PRGB32, pixels, sizeof pixels[0]);
  }
  auto tip_at = [&](Moment moment) { return std::max<int>(lround(16 + (host.width - 32) * moment.value), 20); };
  const int xs[] = {16, 18, tip_at(host.now) - 2, tip_at(host.now)};
  const int ys[] = {16, 18, host.height - 18, host.height - 16};
  // The middle slices stretch, so each step changes them all along their length.
  host.repaint(BLBox(xs[1], ys[0], xs[3], ys[3]));
  for (int index = 0; index < 9; index++) {
    int x = index % 3, y = index / 3;
    BLRectI source(cuts[x], cuts[y], cuts[x + 1] - cuts[x], cuts[y + 1] - cuts[y]);
    if (xs[x + 1] > xs[x]) host.context.blit_image(BLRectI(xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]), image, source);
  }
}

void show_needle(Host &host) {
  static const BLPoint corners[] = {{-2, -80}, {2, -80}, {6, 0}, {4, 22}, {-4, 22}, {-6, 0}};
  const BLCircle hub(host.width / 2.0, host.height / 2.0, 12);
  BLBox box(hub.cx - hub.r, hub.cy - hub.r, hub.cx + hub.r, hub.cy + hub.r);
  BLPoint turned[6];
  for (Moment moment : {host.last, host.now}) {
    BLMatrix2D turn = BLMatrix2D::make_rotation((240 * moment.value - 120) * M_PI / 180, hub.cx, hub.cy);
    for (int index = 0; index < 6; index++) box = including(box, turned[index] = turn.map_point(corners[index]), 0);
  }
  host.repaint(box);
  host.context.fill_polygon(turned, 6, BLRgba32(255, 162, 31));
  host.context.fill_circle(hub, BLRgba32(216, 220, 228));
}

// Blend2D cannot trim a path, so the heart is cut once into this many lines of one length.
constexpr int heart_lines = 128;

std::vector<BLPoint> make_heart() {
  const BLPoint curves[] = {{96, 172}, {-64, 72}, {48, -28}, {96, 52}, {144, -28}, {256, 72}, {96, 172}};
  std::vector<BLPoint> fine = {curves[0]}, even;
  std::vector<double> lengths = {0};
  for (const BLPoint *p : {curves, curves + 3}) {
    for (int step = 1; step <= 4096; step++) {
      double t = step / 4096.0, u = 1 - t;
      BLPoint next = p[0] * (u * u * u) + p[1] * (3 * u * u * t) + p[2] * (3 * u * t * t) + p[3] * (t * t * t);
      lengths.push_back(lengths.back() + hypot(next.x - fine.back().x, next.y - fine.back().y));
      fine.push_back(next);
    }
  }
  for (int index = 0; index <= heart_lines; index++) {
    even.push_back(fine[std::lower_bound(lengths.begin(), lengths.end(), lengths.back() * index / heart_lines) - lengths.begin()]);
  }
  return even;
}

void show_trace(Host &host) {
  static const std::vector<BLPoint> heart = make_heart();
  static BLPath path;
  const double thickness = 12;
  host.context.set_stroke_width(thickness);
  host.context.set_stroke_caps(BL_STROKE_CAP_ROUND);
  host.context.set_stroke_join(BL_STROKE_JOIN_ROUND);
  auto tip_at = [&](Moment moment) {
    int index = moment.value * heart_lines;
    return heart[index] + (heart[index + 1] - heart[index]) * (moment.value * heart_lines - index);
  };
  host.repaint(around(tip_at(host.last), tip_at(host.now), thickness / 2 + 1));
  // Only the last lines reach the box, until the tip comes round to the start.
  int end = host.now.value * heart_lines, from = host.is_whole || host.now.value > 0.95 ? 0 : std::max(end - 8, 0);
  path.clear();
  path.move_to(heart[from]);
  path.poly_to(&heart[from + 1], end - from);
  path.line_to(tip_at(host.now));
  if (host.now.value > 0) host.context.stroke_path(path, blue);
}

}  // namespace

int main(int count, char **words) {
  if (count != 11) return 2;
  const std::string picture = words[1];
  void (*show)(Host &) = picture == "classic" ? show_classic
                         : picture == "ring"  ? show_ring
                         : picture == "skin"  ? show_skin
                         : picture == "trace" ? show_trace
                                              : show_needle;
  const int frames = atoi(words[4]), total = frames * atoi(words[6]);
  const double seconds = atof(words[5]);
  const bool is_tuned = !strcmp(words[10], "tuned");
  Host host{atoi(words[2]), atoi(words[3]), words[9]};
  host.still.resize(host.width * host.height);
  read_file(words[7], host.still.data(), 4 * host.still.size());
  host.pixels = host.still;
  BLImage target;
  target.create_from_data(host.width, host.height, BL_FORMAT_PRGB32, host.pixels.data(), 4 * host.width);
  if (host.context.begin(target)) return 1;

  // One pass before the clock starts lets the JIT compiler make its pipelines.
  std::chrono::steady_clock::time_point start;
  for (int frame = 0; frame <= frames + total + frames / 4; frame++) {
    if (frame == frames) start = std::chrono::steady_clock::now();
    if (frame == frames + total) {
      printf("%.9f", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / total);
    }
    double value = double(frame % frames) / frames;
    host.last = host.now;
    host.now = {value, value * seconds};
    host.is_whole = !is_tuned || value == 0;
    show(host);
  }
  host.context.end();
  return fwrite(host.pixels.data(), 4 * host.pixels.size(), 1, fopen(words[8], "wb")) != 1;
}
