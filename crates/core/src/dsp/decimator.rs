//! Brings a voice's substeps down to one sample, removing what would fold back as aliasing.

use std::f64::consts::PI;
use std::ops::Range;

use wide::f32x8;

use super::substeps::{MAX_STEPS, MAX_SUBSTEPS};

/// The filter's length in output samples. It delays the sound by half as many.
const SPAN: usize = 24;
pub const DELAY_FRAMES: usize = SPAN / 2;
const KAISER_BETA: f64 = 7.5;
/// As a share of the output rate.
const CUTOFF: f64 = 0.44;
const CAPACITY: usize = length(MAX_SUBSTEPS);

/// The number of taps, padded with zeros at the old end to whole SIMD vectors.
const fn length(substeps: usize) -> usize {
    SPAN * substeps + 8
}

pub struct Decimator {
    substeps: usize,
    /// Oldest first.
    taps: Vec<f32>,
    /// Each channel's steps, oldest first. When they reach the end, the latest move back to the start.
    pasts: Vec<Vec<f32>>,
    /// Where the steps of the latest few frames are.
    newest: Range<usize>,
}

impl Decimator {
    pub fn new(channels: usize) -> Self {
        let pasts = (0..channels).map(|_| vec![0.0; 2 * CAPACITY + MAX_STEPS]).collect();
        Self { substeps: 0, taps: vec![0.0; CAPACITY], pasts, newest: 0..0 }
    }

    /// Forgets the past.
    pub fn restart(&mut self, substeps: usize) {
        for past in &mut self.pasts {
            past[..length(substeps)].fill(0.0);
        }
        self.design(substeps);
    }

    /// Changes the rate in mid-note. The past is resampled to match, or the change would click.
    pub fn change(&mut self, substeps: usize) {
        let (old, new) = (length(self.substeps), length(substeps));
        for past in &mut self.pasts {
            // The taps are about to be replaced, so their space is free to work in.
            let copy = &mut self.taps[..old];
            copy.copy_from_slice(&past[self.newest.end - old..self.newest.end]);
            for age in 0..new {
                let position = (old - 1) as f32 - (age * self.substeps) as f32 / substeps as f32;
                past[new - 1 - age] = interpolate(copy, position.max(0.0));
            }
        }
        self.design(substeps);
    }

    /// Adds this many steps of silence to every channel, for [`Decimator::newest`] to be added to.
    pub fn extend(&mut self, steps: usize) {
        let (kept, end) = (length(self.substeps), self.newest.end);
        // No further than needed, so that a short filter stays in the cache.
        let start = if end + steps > 2 * kept + MAX_STEPS { kept } else { end };
        self.newest = start..start + steps;
        for past in &mut self.pasts {
            if start != end {
                past.copy_within(end - kept..end, 0);
            }
            past[self.newest.clone()].fill(0.0);
        }
    }

    /// The steps that were last added to a channel.
    pub fn newest(&mut self, channel: usize) -> &mut [f32] {
        &mut self.pasts[channel][self.newest.clone()]
    }

    /// Gives a sample for each frame of the newest steps.
    pub fn output(&self, channel: usize, samples: &mut [f32]) {
        let (past, length) = (&self.pasts[channel], length(self.substeps));
        if self.substeps == 1 {
            return samples.copy_from_slice(&past[self.newest.start - SPAN / 2..self.newest.end - SPAN / 2]);
        }
        let taps = self.taps[..length].as_chunks::<8>().0;
        for (frame, sample) in samples.iter_mut().enumerate() {
            let end = self.newest.start + (frame + 1) * self.substeps;
            let products = past[end - length..end].as_chunks::<8>().0.iter().zip(taps);
            *sample = products
                .fold(f32x8::ZERO, |sum, (&past, &taps)| sum + f32x8::from(past) * f32x8::from(taps))
                .reduce_add();
        }
    }

    fn design(&mut self, substeps: usize) {
        self.newest = length(substeps)..length(substeps);
        if std::mem::replace(&mut self.substeps, substeps) == substeps {
            return;
        }
        let (padding, taps) = self.taps[..length(substeps)].split_at_mut(7);
        padding.fill(0.0);
        let middle = SPAN * substeps / 2;
        for offset in 0..=middle {
            let phase = 2.0 * PI * CUTOFF * offset as f64 / substeps as f64;
            let sinc = if offset == 0 { 1.0 } else { phase.sin() / phase };
            let window = bessel_i0(KAISER_BETA * (1.0 - (offset as f64 / middle as f64).powi(2)).sqrt());
            taps[middle - offset] = (sinc * window) as f32;
            taps[middle + offset] = (sinc * window) as f32;
        }
        let sum: f32 = taps.iter().sum();
        for tap in taps {
            *tap /= sum;
        }
    }
}

fn bessel_i0(x: f64) -> f64 {
    (1..24).rev().fold(1.0, |sum, n| 1.0 + sum * (x / f64::from(2 * n)).powi(2))
}

/// Lagrange's polynomial through the eight nearest samples.
fn interpolate(samples: &[f32], position: f32) -> f32 {
    const POINTS: usize = 8;
    let first = (position as usize).saturating_sub(POINTS / 2 - 1).min(samples.len() - POINTS);
    let x = position - first as f32;
    let weight = |i: usize| -> f32 {
        (0..POINTS).filter(|&j| j != i).map(|j| (x - j as f32) / (i as f32 - j as f32)).product()
    };
    (0..POINTS).map(|i| weight(i) * samples[first + i]).sum()
}
