//! The lowest eigenvectors of a large block, by subspace iteration with a Chebyshev filter.
//!
//! It only ever multiplies by the matrix, so memory is linear in the patch, and it carries many vectors at once, so
//! repeated frequencies are all found. Each round ends in a small dense problem, which the library solves.

use nalgebra::DMatrix;

use super::eigen;
use super::matrix::{Block, PANEL};

/// The logarithm of the most that one round amplifies anything. Much more, and rounding would swamp the rest.
const GROWTH: f64 = 26.0;
/// A residual of this share of an eigenvalue leaves an error of about its square.
const TOLERANCE: f64 = 1e-4;
const MOST_ROUNDS: usize = 60;
const RIGID_MOTIONS: usize = 6;

pub struct Subspace {
    /// Lowest first.
    pub values: Vec<f64>,
    pub vectors: Vec<Vec<f64>>,
    /// From 0 to 1.
    pub progress: f32,
    count: usize,
    /// Eigenvalues below this are free motion.
    free: f64,
    /// For how many rounds free motion has been multiplied away. A floppy patch has enough to crowd out the modes.
    purges: usize,
    pub rounds: usize,
    noise: u64,
}

impl Subspace {
    /// Spare vectors keep the last wanted mode apart from the first that the filter suppresses.
    pub fn width(count: usize) -> usize {
        (count + count / 4 + RIGID_MOTIONS + 4).next_multiple_of(PANEL)
    }

    pub fn new(block: &Block, count: usize) -> Self {
        let free = block.free(None, block.top());
        let mut subspace = Self {
            values: Vec::new(),
            vectors: Vec::new(),
            progress: 0.0,
            count,
            free,
            purges: 0,
            rounds: 0,
            noise: 1,
        };
        subspace.vectors = (0..Self::width(count)).map(|_| subspace.random(block.size())).collect();
        subspace
    }

    pub fn has_failed(&self) -> bool {
        self.rounds >= MOST_ROUNDS && self.progress < 1.0
    }

    pub fn refine(&mut self, block: &Block) {
        let top = block.top();
        let free_motions = self.values.partition_point(|value| *value <= self.free);
        if self.purges > 0 || free_motions > RIGID_MOTIONS {
            self.purges += 1;
            self.vectors = times(block, &self.vectors);
        }
        let bottom = if self.purges > 0 { 0.0 } else { block.bottom() };
        let (top, span) = (top * (1.0 + 1e-9), top * (1.0 + 1e-9) - bottom);
        let cut =
            self.values.last().map_or(bottom + span / 8.0, |highest| highest.max(bottom + 1e3 * self.free));
        self.vectors = through_panels(&self.vectors, |panel| {
            filter(block, panel, [bottom, cut.min(bottom + 0.95 * span), top])
        });
        self.rounds += 1;
        if !self.orthonormalise() {
            // Only a negative eigenvalue grows without bound.
            return self.values = vec![f64::NAN];
        }

        let (pushed, width) = (times(block, &self.vectors), self.vectors.len());
        let lower = |row: usize, column: usize| {
            if row >= column { dot(&self.vectors[row], &pushed[column]) } else { 0.0 }
        };
        let (values, mixtures) = eigen(DMatrix::from_fn(width, width, lower));
        let mix = |shares: &Vec<f64>| {
            let mut mixed = vec![0.0; block.size()];
            shares.iter().zip(&self.vectors).for_each(|(share, vector)| add(&mut mixed, *share, vector));
            mixed
        };
        (self.vectors, self.values) = (mixtures.iter().map(mix).collect(), values);
        self.judge(block, top);
    }

    fn judge(&mut self, block: &Block, top: f64) {
        let first = self.values.partition_point(|value| *value <= self.free);
        let wanted = first..self.values.len().min(first + self.count);
        let mut worst: f64 = if wanted.len() < self.count && self.purges < 2 { 1.0 } else { 0.0 };
        for (index, mut residual) in wanted.clone().zip(times(block, &self.vectors[wanted])) {
            add(&mut residual, -self.values[index], &self.vectors[index]);
            // The error is the residual squared over the gap to the modes not in hand, so a crowd needs more care.
            let gap = (self.values[self.values.len() - 1] / self.values[index] - 1.0).clamp(1e-7, 0.1);
            worst = worst.max(
                dot(&residual, &residual).sqrt() / (self.values[index] * (10.0 * gap).sqrt() + 1e-9 * top),
            );
        }
        // The first rounds only find the scale of the problem, so they count for themselves.
        let near = (worst.ln() / TOLERANCE.ln()) as f32;
        self.progress = if worst <= TOLERANCE {
            1.0
        } else {
            self.progress.max(near).max(1.0 - 0.9_f32.powi(self.rounds as i32)).min(0.99)
        };
    }

    /// Gram-Schmidt, twice over. Returns false if anything has overflowed.
    fn orthonormalise(&mut self) -> bool {
        let mut done: Vec<Vec<f64>> = Vec::new();
        for mut vector in std::mem::take(&mut self.vectors) {
            let mut clean_passes = 0;
            while clean_passes < 2 {
                done.iter().for_each(|earlier| {
                    let overlap = dot(&vector, earlier);
                    add(&mut vector, -overlap, earlier);
                });
                match dot(&vector, &vector).sqrt() {
                    0.0 => (vector, clean_passes) = (self.random(vector.len()), 0),
                    length if length.is_finite() => {
                        vector.iter_mut().for_each(|part| *part /= length);
                        clean_passes = if clean_passes == 0 || length > 0.5 { clean_passes + 1 } else { 1 };
                    }
                    _ => return false,
                }
            }
            done.push(vector);
        }
        self.vectors = done;
        true
    }

    fn random(&mut self, size: usize) -> Vec<f64> {
        let mut next = || {
            self.noise = self.noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            f64::from((self.noise >> 32) as i32) / f64::from(i32::MAX)
        };
        (0..size).map(|_| next()).collect()
    }
}

type Panel = Vec<[f64; PANEL]>;

/// A Chebyshev polynomial that stays within ±1 from `cut` to `top`, and soars from there to `bottom`.
fn filter(block: &Block, mut before: Panel, [bottom, cut, top]: [f64; 3]) -> Panel {
    let (slope, offset) = (-2.0 / (top - cut), (top + cut) / (top - cut));
    let mut now = before.clone();
    block.apply(&before, &mut now, [slope, offset, 0.0]);
    let lowest = slope * bottom + offset;
    for _ in 1..(GROWTH / (lowest + (lowest * lowest - 1.0).sqrt()).ln()).min(20_000.0) as usize {
        block.apply(&now, &mut before, [2.0 * slope, 2.0 * offset, -1.0]);
        std::mem::swap(&mut now, &mut before);
    }
    now
}

fn times(block: &Block, vectors: &[Vec<f64>]) -> Vec<Vec<f64>> {
    through_panels(vectors, |panel| {
        let mut result = panel.clone();
        block.apply(&panel, &mut result, [1.0, 0.0, 0.0]);
        result
    })
}

/// Side by side, a few vectors share each reading of the matrix and still fit in the cache.
fn through_panels(vectors: &[Vec<f64>], change: impl Fn(Panel) -> Panel) -> Vec<Vec<f64>> {
    let mut changed = Vec::new();
    for group in vectors.chunks(PANEL) {
        let panel = change(
            (0..group[0].len())
                .map(|row| std::array::from_fn(|lane| group[lane % group.len()][row]))
                .collect(),
        );
        changed.extend((0..group.len()).map(|lane| panel.iter().map(|row| row[lane]).collect()));
    }
    changed
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest), mut sums) = (a.as_chunks::<PANEL>(), b.as_chunks::<PANEL>(), [0.0; PANEL]);
    a.iter().zip(b).for_each(|(a, b)| (0..PANEL).for_each(|lane| sums[lane] += a[lane] * b[lane]));
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

fn add(sum: &mut [f64], factor: f64, vector: &[f64]) {
    let ((fours, rest), (others, other_rest)) = (sum.as_chunks_mut::<4>(), vector.as_chunks::<4>());
    for (sum, other) in fours.iter_mut().zip(others) {
        *sum = [0, 1, 2, 3].map(|lane| sum[lane] + factor * other[lane]);
    }
    rest.iter_mut().zip(other_rest).for_each(|(sum, other)| *sum += factor * other);
}
