//! Finds the modes that one push excites, and how well each microphone hears them.
//!
//! The Lanczos process, started from the push, visits exactly those modes. Repeated frequencies need no
//! special care, and memory stays linear in the patch.

use glam::DVec3;

use super::network::{Network, Probe, Solve, TangentStiffness};
use super::tridiagonal::diagonalise;

/// A new basis vector shorter than this share of the last is only rounding, so every mode has been found.
const EXHAUSTED: f64 = 1e-10;
/// A squared frequency under this share of the greatest is the whole body drifting or turning, seen through rounding.
const FREE_MOTION: f64 = 1e-10;

/// The inverse is of the stiffness plus this share of the fastest mode's squared frequency, which is far below any mode that
/// could be heard.
const SHIFT_SHARE: f64 = 1e-8;

pub(super) struct ExcitedMode {
    /// In rad/s.
    pub frequency: f64,
    /// Its share of the push's energy, from 0 to 1.
    pub excited: f64,
    /// How strongly the push reaches the microphone that hears it best.
    pub heard: f64,
}

/// Works on displacements scaled by the square root of mass, where `K φ = ω² M φ` is symmetric.
pub(super) struct Lanczos<'a> {
    network: &'a Network,
    mics: &'a [Vec<Probe>],
    springs: Vec<TangentStiffness>,
    /// If there is one, it is applied in place of the stiffness.
    inverse: Option<Solve>,
    /// About the squared frequency of the fastest mode.
    top_square: f64,
    scales: Vec<f64>,
    /// The length of the scaled push.
    pub push_norm: f64,
    /// The last two basis vectors.
    previous: Vec<DVec3>,
    current: Vec<DVec3>,
    /// The tridiagonal matrix that has been built so far.
    diagonal: Vec<f64>,
    off_diagonal: Vec<f64>,
    /// What each microphone reads from each basis vector.
    readings: Vec<Vec<f64>>,
}

impl<'a> Lanczos<'a> {
    /// Returns `None` if the push moves nothing.
    pub fn start(
        network: &'a Network,
        push: &[Probe],
        mics: &'a [Vec<Probe>],
        axial_scale: f64,
    ) -> Option<Self> {
        let scales = network.mass_scales();
        let mut current = vec![DVec3::ZERO; scales.len()];
        for probe in push {
            current[probe.mass] += scales[probe.mass] * probe.vector;
        }
        let push_norm = dot(&current, &current).sqrt();
        if push_norm == 0.0 {
            return None;
        }
        divide(&mut current, push_norm);

        let mut springs = Vec::with_capacity(network.edges.len());
        for edge in &network.edges {
            let mut spring = network.tangent_stiffness(edge);
            spring.axial += (axial_scale - 1.0) * edge.stiffness;
            springs.push(spring);
        }
        let top_square = network.stiffness_per_kilogram().into_iter().fold(0.0, f64::max);
        Some(Self {
            network,
            mics,
            inverse: None,
            springs,
            top_square,
            push_norm,
            previous: vec![DVec3::ZERO; scales.len()],
            current,
            scales,
            diagonal: Vec::new(),
            off_diagonal: Vec::new(),
            readings: vec![Vec::new(); mics.len()],
        })
    }

    /// From its first step on, works with the inverse of the stiffness, if that can be had.
    ///
    /// Multiplying by the stiffness finds a long patch's lowest mode only after a step for each mass, or many more.
    /// Multiplying by its inverse finds it in a few dozen.
    pub fn inverted(self) -> Option<Self> {
        let inverse =
            (self.network.shortcuts?.inverse)(self.network, &self.springs, SHIFT_SHARE * self.top_square)?;
        Some(Self { inverse: Some(inverse), ..self })
    }

    /// Returns false once there are no more modes to find.
    pub fn extend_to(&mut self, steps: usize) -> bool {
        while self.diagonal.len() < steps {
            self.read_mics();
            // The next basis vector is built in the space of the previous one.
            let coupling = self.off_diagonal.last().copied().unwrap_or(0.0);
            let mut next = std::mem::take(&mut self.previous);
            for part in &mut next {
                *part *= -coupling;
            }
            self.add_product(&mut next);
            let overlap = dot(&next, &self.current);
            for (part, current) in next.iter_mut().zip(&self.current) {
                *part -= overlap * *current;
            }
            let norm = dot(&next, &next).sqrt();
            self.diagonal.push(overlap);
            self.off_diagonal.push(norm);
            if norm <= EXHAUSTED * (overlap.abs() + coupling) {
                return false;
            }
            divide(&mut next, norm);
            self.previous = std::mem::replace(&mut self.current, next);
        }
        true
    }

    fn read_mics(&mut self) {
        for (readings, mic) in self.readings.iter_mut().zip(self.mics) {
            let reading: f64 = mic
                .iter()
                .map(|probe| self.scales[probe.mass] * self.current[probe.mass].dot(probe.vector))
                .sum();
            // It is measured against the most that it could be, so that a heavy mass counts as a light one does.
            let most: f64 = mic.iter().map(|probe| self.scales[probe.mass] * probe.vector.length()).sum();
            readings.push(reading / most.max(f64::MIN_POSITIVE));
        }
    }

    /// Adds the stiffness, or its inverse, times the current basis vector to `sum`.
    fn add_product(&self, sum: &mut [DVec3]) {
        if let Some(inverse) = &self.inverse {
            return inverse(&self.current, sum);
        }
        for (edge, spring) in self.network.edges.iter().zip(&self.springs) {
            let [from, to] = edge.ends;
            let force =
                spring.force(self.scales[to] * self.current[to] - self.scales[from] * self.current[from]);
            sum[from] -= self.scales[from] * force;
            sum[to] += self.scales[to] * force;
        }
    }

    /// The modes, as well as the steps so far can tell them, and whether the push also sets off a motion that buckles.
    pub fn modes(&self) -> (Vec<ExcitedMode>, bool) {
        // The push is the first basis vector, so a row that picks that out gives the push's part in each mode.
        let mut push_row = vec![0.0; self.diagonal.len()];
        push_row[0] = 1.0;
        let mut rows = self.readings.clone();
        rows.push(push_row);
        let eigenvalues = diagonalise(self.diagonal.clone(), self.off_diagonal.clone(), &mut rows);
        let (mic_rows, push_row) = (&rows[..self.mics.len()], &rows[self.mics.len()]);

        let (mut modes, mut buckles) = (Vec::new(), false);
        for (index, eigenvalue) in eigenvalues.into_iter().enumerate() {
            let square = if self.inverse.is_some() {
                1.0 / eigenvalue - SHIFT_SHARE * self.top_square
            } else {
                eigenvalue
            };
            buckles |= self.inverse.is_none() && square < -SHIFT_SHARE * self.top_square;
            if square > FREE_MOTION * self.top_square {
                let pushed = push_row[index];
                let heard = mic_rows.iter().map(|row| (row[index] * pushed).abs()).fold(0.0, f64::max);
                modes.push(ExcitedMode { frequency: square.sqrt(), excited: pushed.powi(2), heard });
            }
        }
        (modes, buckles)
    }
}

fn dot(a: &[DVec3], b: &[DVec3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum()
}

fn divide(vector: &mut [DVec3], divisor: f64) {
    for part in vector {
        *part /= divisor;
    }
}
