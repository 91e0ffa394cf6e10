/* The wave solver's peer: FFTW's bare two-dimensional transform, complex floats, one thread. */
#include <fftw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 101 };

static int ascending(const void *a, const void *b) { return (*(const double *)a > *(const double *)b) * 2 - 1; }

int main(int argc, char **argv) {
    if (argc != 2) return fputs("usage: fftw SIDE\n", stderr), 2;
    int side = atoi(argv[1]);
    fftwf_complex *in = fftwf_alloc_complex(side * side), *out = fftwf_alloc_complex(side * side);
    fftwf_plan plan = fftwf_plan_dft_2d(side, side, in, out, FFTW_BACKWARD, FFTW_MEASURE);
    for (int k = 0; k < side * side; k++) in[k][0] = k % 7, in[k][1] = k % 11;

    double ms[RUNS];
    for (int run = 0; run < RUNS; run++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        fftwf_execute(plan);
        clock_gettime(CLOCK_MONOTONIC, &end);
        ms[run] = (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6;
    }
    qsort(ms, RUNS, sizeof *ms, ascending);
    printf("{\"ms\": %.4f}\n", ms[RUNS / 2]);
}
