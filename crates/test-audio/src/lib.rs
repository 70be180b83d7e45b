//! Measurements of recorded sound, for tests.

use std::f64::consts::TAU;

use realfft::RealFftPlanner;

pub fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

pub fn cents(hz: f64, reference_hz: f64) -> f64 {
    1200.0 * (hz / reference_hz).log2()
}

/// How sensitive the ear is to a frequency, against 1 kHz.
pub fn a_weighting(hz: f64) -> f64 {
    let pole = |corner: f64| hz.hypot(corner);
    1.2589 * (12_194.0 * hz * hz).powi(2)
        / (pole(20.6).powi(2) * pole(107.7) * pole(737.9) * pole(12_194.0).powi(2))
}

pub fn note_hz(note: u8) -> f64 {
    440.0 * 2_f64.powf((f64::from(note) - 69.0) / 12.0)
}

/// The small bead patches that release 1 had for presets.
pub const BEAD_PATCHES: [&str; 13] = [
    "harp", "marimba", "bell", "pipe", "drum", "guitar", "sitar", "violin", "glass", "bar", "gong", "rattle",
    "sproing",
];

/// The path of a preset as release 1 wrote it to a file: one of the [`BEAD_PATCHES`], or "clavichord".
pub fn stored_preset_path(name: &str) -> String {
    format!("{}/../../tests/samples/v1/presets/{name}.json", env!("CARGO_MANIFEST_DIR"))
}

/// That file's text.
pub fn stored_preset(name: &str) -> String {
    std::fs::read_to_string(stored_preset_path(name)).expect("release 1 had this preset")
}

/// One channel of sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Take {
    pub samples: Vec<f32>,
    pub rate: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Partial {
    pub hz: f64,
    /// Relative to the strongest.
    pub decibels: f64,
}

impl Take {
    pub fn channel(interleaved: &[f32], channel: usize, channels: usize, rate: f64) -> Self {
        Self { samples: interleaved.iter().skip(channel).step_by(channels).copied().collect(), rate }
    }

    pub fn between(&self, from_seconds: f64, to_seconds: f64) -> Self {
        let [from, to] = [from_seconds, to_seconds].map(|seconds| (seconds * self.rate) as usize);
        Self { samples: self.samples[from..to.min(self.samples.len())].to_vec(), rate: self.rate }
    }

    /// Infinite if any sample is not a number.
    pub fn peak(&self) -> f64 {
        let size = |sample: &f32| if sample.is_nan() { f32::INFINITY } else { sample.abs() };
        self.samples.iter().map(size).fold(0.0, f32::max).into()
    }

    pub fn rms(&self) -> f64 {
        (self.samples.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>() / self.samples.len() as f64).sqrt()
    }

    pub fn mean(&self) -> f64 {
        self.samples.iter().map(|&x| f64::from(x)).sum::<f64>() / self.samples.len() as f64
    }

    pub fn largest_step(&self) -> f64 {
        self.samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max).into()
    }

    /// The time to fall by 60 dB, from the levels of the two halves.
    pub fn decay_seconds(&self) -> f64 {
        let half = self.samples.len() as f64 / self.rate / 2.0;
        60.0 * half / decibels(self.between(0.0, half).rms() / self.between(half, 2.0 * half).rms())
    }

    /// The peak of all that lies above `hz`. Where a sound has no partials, that is its clicks.
    pub fn peak_above(&self, hz: f64) -> f64 {
        const HALF: usize = 96;
        let low_pass: Vec<f64> = (0..=2 * HALF)
            .map(|tap| {
                let phase = TAU * hz / self.rate * (tap as f64 - HALF as f64);
                window(tap as f64 / (2 * HALF) as f64) * if tap == HALF { 1.0 } else { phase.sin() / phase }
            })
            .collect();
        let sum: f64 = low_pass.iter().sum();
        let above = |stretch: &[f32]| {
            let below: f64 = stretch.iter().zip(&low_pass).map(|(&x, tap)| f64::from(x) * tap).sum();
            (f64::from(stretch[HALF]) - below / sum).abs()
        };
        self.samples.windows(low_pass.len()).map(above).fold(0.0, f64::max)
    }

    /// Spectral peaks within `range_db` of the strongest, lowest first.
    pub fn partials(&self, range_db: f64) -> Vec<Partial> {
        let (magnitudes, bin_hz) = self.spectrum();
        let levels: Vec<f64> = magnitudes.iter().map(|magnitude| decibels(magnitude + 1e-30)).collect();
        let top = levels.iter().copied().fold(f64::MIN, f64::max);
        (levels.windows(3).enumerate())
            .filter(|(_, near)| near[1] > near[0] && near[1] >= near[2] && near[1] > top - range_db)
            .map(|(bin, near)| {
                let offset = (near[0] - near[2]) / (2.0 * (near[0] - 2.0 * near[1] + near[2]));
                Partial { hz: (bin as f64 + 1.0 + offset) * bin_hz, decibels: near[1] - top }
            })
            .collect()
    }

    /// The lowest partial within 25 dB of the strongest, or NaN for silence.
    pub fn pitch_hz(&self) -> f64 {
        self.partials(25.0).first().map_or(f64::NAN, |partial| partial.hz)
    }

    /// The mean frequency of the spectrum's peaks, weighted by power: how bright it sounds.
    pub fn centroid_hz(&self) -> f64 {
        let partials = self.partials(70.0);
        let weight = |partial: &Partial| 10_f64.powf(partial.decibels / 10.0);
        partials.iter().map(|partial| partial.hz * weight(partial)).sum::<f64>()
            / partials.iter().map(weight).sum::<f64>()
    }

    /// As [`centroid_hz`](Self::centroid_hz), but weighted by amplitude, which is nearer to how the ear judges it.
    pub fn brightness_hz(&self) -> f64 {
        let partials = self.partials(60.0);
        let weight = |partial: &Partial| 10_f64.powf(partial.decibels / 20.0);
        partials.iter().map(|partial| partial.hz * weight(partial)).sum::<f64>()
            / partials.iter().map(weight).sum::<f64>()
    }

    /// The amplitude of a steady partial at this frequency.
    pub fn amplitude_at(&self, hz: f64) -> f64 {
        let count = self.samples.len() as f64;
        let (mut real, mut imaginary, mut weights) = (0.0, 0.0, 0.0);
        for (index, &sample) in (0..).map(f64::from).zip(&self.samples) {
            let (sine, cosine) = (TAU * hz * index / self.rate).sin_cos();
            let weight = window(index / count);
            real += weight * f64::from(sample) * cosine;
            imaginary += weight * f64::from(sample) * sine;
            weights += weight;
        }
        2.0 * real.hypot(imaginary) / weights
    }

    /// The strongest peak within this share of a frequency.
    pub fn partial_near(&self, hz: f64, share: f64) -> Option<Partial> {
        let near = self.partials(90.0).into_iter().filter(|partial| (partial.hz / hz - 1.0).abs() < share);
        near.max_by(|a, b| a.decibels.total_cmp(&b.decibels))
    }

    /// The root mean square, with each frequency weighted by `gain`. No window is used, so an attack counts in full.
    pub fn weighted_rms(&self, gain: impl Fn(f64) -> f64) -> f64 {
        let count = self.samples.len() as f64;
        let fft = RealFftPlanner::new().plan_fft_forward(self.samples.len());
        let mut input: Vec<f64> = self.samples.iter().map(|&sample| sample.into()).collect();
        let mut output = fft.make_output_vec();
        fft.process(&mut input, &mut output).expect("the buffers came from the plan");
        let bins = (0..).map(f64::from).zip(output);
        let power: f64 =
            bins.map(|(bin, value)| (gain(bin * self.rate / count) * value.norm()).powi(2)).sum();
        (2.0 * power).sqrt() / count
    }

    /// The root mean square of what lies in a band of frequencies.
    pub fn rms_within(&self, hz: std::ops::Range<f64>) -> f64 {
        self.weighted_rms(|frequency| f64::from(u8::from(hz.contains(&frequency))))
    }

    fn spectrum(&self) -> (Vec<f64>, f64) {
        let count = self.samples.len();
        let fft = RealFftPlanner::new().plan_fft_forward((4 * count).next_power_of_two());
        let (mut input, mut output) = (fft.make_input_vec(), fft.make_output_vec());
        for (index, &sample) in self.samples.iter().enumerate() {
            input[index] = f64::from(sample) * window(index as f64 / count as f64);
        }
        fft.process(&mut input, &mut output).expect("the buffers came from the plan");
        (output.iter().map(|bin| bin.norm()).collect(), self.rate / fft.len() as f64)
    }
}

/// Blackman-Harris, whose side lobes are at -92 dB.
fn window(position: f64) -> f64 {
    let angle = TAU * position;
    0.35875 - 0.48829 * angle.cos() + 0.14128 * (2.0 * angle).cos() - 0.01168 * (3.0 * angle).cos()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(hz: f64, decay_seconds: f64) -> Take {
        let sample = |time: f64| (TAU * hz * time).sin() * 1000_f64.powf(-time / decay_seconds);
        Take {
            samples: (0..24_000).map(|n| sample(f64::from(n) / 48_000.0) as f32).collect(),
            rate: 48_000.0,
        }
    }

    #[test]
    fn measures_a_known_tone() {
        let take = tone(333.3, 2.0);
        assert!(cents(take.pitch_hz(), 333.3).abs() < 0.01);
        assert!((take.decay_seconds() - 2.0).abs() < 0.01);
    }

    #[test]
    fn measures_levels_by_frequency() {
        let take = tone(1000.0, f64::INFINITY);
        assert!((take.amplitude_at(1000.0) - 1.0).abs() < 1e-4 && take.amplitude_at(1100.0) < 1e-4);
        assert!((take.rms_within(900.0..1100.0) - 0.5_f64.sqrt()).abs() < 1e-4);
        // From the table of IEC 61672.
        for (hz, level) in [(100.0, -19.1), (1000.0, 0.0), (10_000.0, -2.5)] {
            assert!((decibels(a_weighting(hz)) - level).abs() < 0.1);
        }
    }

    #[test]
    fn hears_a_small_click_and_no_click_in_a_clean_tone() {
        let mut take = tone(220.0, 2.0);
        assert!(decibels(take.peak_above(3000.0)) < -100.0);
        take.samples[9000..].iter_mut().for_each(|sample| *sample += 0.01);
        assert!(decibels(take.peak_above(3000.0)) > -50.0);
    }
}
