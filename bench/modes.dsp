// A peer: the 256 modes of a fixed-ended chain, as a bank of Faust's mode filters.
// The benchmark puts `HZ = ...;` in front of this, so that each note is compiled with its own constants.
import("stdfaust.lib");

N = 256;

mode(n) = pm.modeFilter(HZ * sin(n * ma.PI / (2 * (N + 1))) / sin(ma.PI / (2 * (N + 1))), 140, 1 / n);

process = _ <: par(i, N, mode(i + 1)) :> _;
