// A peer: 64 unit masses between fixed ends, in Faust's mass-interaction library. It is 1D and linear.
// The benchmark puts `K = ...;` in front of this, so that each note is compiled with its own constants.
// The input is a force on the fourth mass, and the output is the force on the first.
import("stdfaust.lib");

N = 64;
Z = 0.000001;

neighbours = route(N + 2, 2 * (N + 1), par(i, N + 1, (i + 1, 2 * i + 1), (i + 2, 2 * i + 2)));
springs = par(i, N + 1, mi.springDamper(K, Z, 0, 0));
forces(push) = (0, si.bus(N), 0) : neighbours : springs : (!, si.bus(2 * N), !) : par(i, N, +)
    : (si.bus(3), +(push), si.bus(N - 4));
chain(push) = (par(i, N, mi.mass(1, 0, 0, 0)) : forces(push)) ~ si.bus(N);

process = chain : (_, par(i, N - 1, !));
