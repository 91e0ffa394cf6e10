// Options, and the ways to run without a window. README.md describes them.
#include <GL/gl.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

#include "reflect.h"
#include "window.h"

namespace {

const char USAGE[] =
    "usage: demo [--size WxH] [--time S] [--yaw DEG] [--pitch DEG] [--steps N] [--splits N]\n"
    "            [--depth-bits 16|24] [--colour-bits 24|16]\n"
    "            [--out FILE.ppm | --bench FRAMES | --bench-search POINTS | --serve]\n";

struct Options {
    View view;
    Buffers buffers;
    std::string out;
    int benchFrames = 0, benchPoints = 0;
    bool serve = false;
};

double Number(const std::string &option, const std::string &text, double least, double most) {
    char *end;
    double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end || !(value >= least && value <= most)) {
        throw std::invalid_argument("'" + text + "' is not a value for " + option);
    }
    return value;
}

int Bits(const std::string &option, const std::string &text) {
    if (text != "16" && text != "24") throw std::invalid_argument(option + " is 16 or 24");
    return std::stoi(text);
}

// Wraps as timeGetTime() does when it is kept in an int.
int Milliseconds(double seconds) { return int(unsigned(std::llround(seconds * 1000))); }

Options Parse(int argc, char **argv) {
    Options options;
    View &view = options.view;
    for (int k = 1; k < argc; k++) {
        std::string option = argv[k];
        auto value = [&]() -> std::string {
            if (++k == argc) throw std::invalid_argument(option + " needs a value");
            return argv[k];
        };
        if (option == "--size") {
            std::string size = value();
            size_t cross = std::min(size.find('x'), size.size());
            view.width = Number(option, size.substr(0, cross), 1, 16384);
            view.height = Number(option, size.substr(std::min(cross + 1, size.size())), 1, 16384);
        }
        else if (option == "--time") view.timeMs = Milliseconds(Number(option, value(), -1e9, 1e9));
        else if (option == "--yaw") view.yawDeg = Number(option, value(), -1e9, 1e9);
        else if (option == "--pitch") view.pitchDeg = Number(option, value(), -1e9, 1e9);
        else if (option == "--steps") view.steps = Number(option, value(), 1, 64);
        else if (option == "--splits") view.splits = Number(option, value(), 0, 6);
        else if (option == "--depth-bits") options.buffers.depthBits = Bits(option, value());
        else if (option == "--colour-bits") options.buffers.colourBits = Bits(option, value());
        else if (option == "--out") options.out = value();
        else if (option == "--bench") options.benchFrames = Number(option, value(), 1, 1e6);
        else if (option == "--bench-search") options.benchPoints = Number(option, value(), 1, 1e7);
        else if (option == "--serve") options.serve = true;
        else throw std::invalid_argument("unknown option " + option);
    }
    return options;
}

double WallMs() {
    auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(now).count();
}

// Of all threads, the driver's too.
double CpuMs() {
#ifdef _WIN32
    FILETIME created, exited, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    auto ms = [](FILETIME t) { return (t.dwHighDateTime * 4294967296.0 + t.dwLowDateTime) / 1e4; };
    return ms(kernel) + ms(user);
#else
    return 1000.0 * std::clock() / CLOCKS_PER_SEC;
#endif
}

double TimeFrame(const View &view) {
    SizeOffscreen(view.width, view.height);
    double start = WallMs();
    GameDraw(view);
    glFinish();
    return WallMs() - start;
}

bool WritePpm(std::FILE *file, const View &view) {
    std::vector<unsigned char> rgb = ReadOffscreen();
    std::fprintf(file, "P6\n%d %d\n255\n", view.width, view.height);
    return std::fwrite(rgb.data(), 1, rgb.size(), file) == rgb.size() && std::fflush(file) == 0;
}

void Still(const View &view, const std::string &path) {
    TimeFrame(view);
    std::FILE *file = std::fopen(path.c_str(), "wb");
    if (!file || !WritePpm(file, view) || std::fclose(file)) throw std::runtime_error("cannot write " + path);
}

void Bench(View view, int frames) {
    const int WARM_UP = 5, openingMs = view.timeMs;
    std::vector<double> wallMs;
    double cpuStart = 0;
    for (int frame = 0; frame < WARM_UP + frames; frame++) {
        if (frame == WARM_UP) cpuStart = CpuMs();
        view.timeMs = Milliseconds(openingMs / 1000.0 + frame / 60.0);
        double ms = TimeFrame(view);
        if (frame >= WARM_UP) wallMs.push_back(ms);
    }
    double cpuMs = (CpuMs() - cpuStart) / frames;
    std::sort(wallMs.begin(), wallMs.end());
    std::printf("{\"frames\": %d, \"wall_ms\": %.4f, \"worst_ms\": %.4f, \"cpu_ms\": %.4f}\n", frames,
                wallMs[frames / 2], wallMs.back(), cpuMs);
}

// Times the search alone, on points read from standard input as "x y z".
void BenchSearch(int steps, int count) {
    std::vector<vec3> points(count);
    for (vec3 &p : points) {
        if (std::scanf("%lf %lf %lf", &p.x, &p.y, &p.z) != 3) throw std::runtime_error("too few points");
    }
    Mirror mirror = {{0, 4, 15}, {0, 4, 0}, 2, steps};
    double bestMs = HUGE_VAL, checksum = 0;
    for (int round = 0; round < 9; round++) {
        double start = WallMs();
        for (vec3 p : points) checksum += getReflectedPointOnSphere(mirror, p).z;
        bestMs = std::min(bestMs, WallMs() - start);
    }
    std::printf("{\"point_ns\": %.2f, \"checksum\": %.1f}\n", 1e6 * bestMs / count, checksum);
}

void Serve(View view) {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    while (std::scanf("%d %d %d %lf %lf", &view.width, &view.height, &view.timeMs, &view.yawDeg, &view.pitchDeg) == 5) {
        std::printf("%.4f\n", TimeFrame(view));
        if (!WritePpm(stdout, view)) return;
    }
}

void Run(const Options &options) {
    if (options.benchPoints) return BenchSearch(options.view.steps, options.benchPoints);
    if (options.out.empty() && !options.benchFrames && !options.serve) return RunWindow(options.view, options.buffers);

    OpenOffscreen(options.buffers);
    Initialise();
    if (options.serve) Serve(options.view);
    else if (options.benchFrames) Bench(options.view, options.benchFrames);
    else Still(options.view, options.out);
}

}  // namespace

int main(int argc, char **argv) {
    try {
        Run(Parse(argc, argv));
        return 0;
    } catch (const std::invalid_argument &error) {
        std::fprintf(stderr, "demo: %s\n%s", error.what(), USAGE);
        return 2;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "demo: %s\n", error.what());
        return 1;
    }
}
