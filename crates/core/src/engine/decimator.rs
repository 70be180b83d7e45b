//! Brings a voice's substeps down to one sample, removing what would fold back as aliasing.

use std::f64::consts::PI;

use wide::f32x4;

use super::pace::MAX_SUBSTEPS;

/// The filter's length in output samples. It delays the sound by half as many.
const SPAN: usize = 24;
const KAISER_BETA: f64 = 7.5;
/// As a share of the output rate.
const CUTOFF: f64 = 0.44;
const CAPACITY: usize = length(MAX_SUBSTEPS);

/// The number of taps, padded with zeros at the old end to whole SIMD vectors.
const fn length(substeps: usize) -> usize {
    SPAN * substeps + 4
}

pub struct Decimator {
    substeps: usize,
    /// Oldest first.
    taps: Vec<f32>,
    /// For each channel a ring written twice over, so that the latest stretch is always contiguous.
    rings: Vec<Vec<f32>>,
    oldest: usize,
}

impl Decimator {
    pub fn new(channels: usize) -> Self {
        let rings = vec![vec![0.0; 2 * CAPACITY]; channels];
        Self { substeps: 1, taps: vec![0.0; CAPACITY], rings, oldest: 0 }
    }

    /// Forgets the past.
    pub fn restart(&mut self, substeps: usize) {
        self.rings.iter_mut().for_each(|ring| ring[..2 * length(substeps)].fill(0.0));
        self.design(substeps);
    }

    /// Changes the rate in mid-note. The past is resampled to match, or the change would click.
    pub fn change(&mut self, substeps: usize) {
        let (old, new) = (length(self.substeps), length(substeps));
        for ring in &mut self.rings {
            // The taps are about to be replaced, so their space is free to work in.
            let past = &mut self.taps[..old];
            past.copy_from_slice(&ring[self.oldest..][..old]);
            for age in 0..new {
                let position = (old - 1) as f32 - (age * self.substeps) as f32 / substeps as f32;
                ring[new - 1 - age] = interpolate(past, position.max(0.0));
            }
            ring.copy_within(..new, new);
        }
        self.substeps = 0;
        self.design(substeps);
    }

    pub fn push(&mut self, sample_of: impl Fn(usize) -> f32) {
        let length = length(self.substeps);
        for (channel, ring) in self.rings.iter_mut().enumerate() {
            let sample = sample_of(channel);
            ring[self.oldest] = sample;
            ring[self.oldest + length] = sample;
        }
        self.oldest = if self.oldest + 1 == length { 0 } else { self.oldest + 1 };
    }

    pub fn output(&self, channel: usize) -> f32 {
        let length = length(self.substeps);
        let past = &self.rings[channel][self.oldest..][..length];
        if self.substeps == 1 {
            return past[length - 1 - SPAN / 2];
        }
        let products = past.as_chunks::<4>().0.iter().zip(self.taps.as_chunks::<4>().0);
        products
            .fold(f32x4::ZERO, |sum, (&past, &taps)| sum + f32x4::from(past) * f32x4::from(taps))
            .reduce_add()
    }

    fn design(&mut self, substeps: usize) {
        self.oldest = 0;
        if std::mem::replace(&mut self.substeps, substeps) == substeps {
            return;
        }
        let (padding, taps) = self.taps[..length(substeps)].split_at_mut(3);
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
        taps.iter_mut().for_each(|tap| *tap /= sum);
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
